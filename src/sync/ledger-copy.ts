import { type Accessor, batch, createSignal } from 'solid-js'
import * as Y from 'yjs'
import { messageOf } from '../core/errors.ts'
import type { Id } from '../core/id.ts'
import { type Lacking, lackedBy } from '../core/room/history.ts'
import { type Ledger, ledgerOf, readLedger } from '../core/room/ledger.ts'
import type { HubClient } from './hub-client.ts'
import { HubLink } from './hub-link.ts'
import { roomKey } from './local.ts'
import type { RoomDatabase } from './room-database.ts'

const RETRY_MS = 3000

/** The room's history as this device knows it. It only grows, unless someone chooses to let go of a part. */
export interface LedgerCopy {
  readonly link: HubLink
  /** Undefined until it has come from this device or from the hub. */
  readonly ledger: Accessor<Ledger | undefined>
  /** Why the hub's ledger cannot be read, if it cannot. */
  readonly error: Accessor<string | undefined>
  /** History that this device has and the hub does not. */
  readonly loss: Accessor<Lacking | undefined>
  /** Takes the hub's history all the same. */
  acceptLoss(): void
}

/** Tells the room's open tabs that the stored history has changed. */
export function announceHistory(room: Id): void {
  const channel = new BroadcastChannel(roomKey(room, 'history'))
  channel.postMessage(null)
  channel.close()
}

/**
 * Each connection syncs into a fresh document. Merged into one that this device kept, a hub that was restored from a
 * backup would seem to have all that it lost.
 */
function followHub(hub: HubClient, onChange: (doc: Y.Doc) => void): HubLink {
  const freshDoc = (): Y.Doc => {
    const doc = new Y.Doc()
    doc.on('update', () => onChange(doc))
    return doc
  }
  const link = new HubLink(hub, 'ledger', freshDoc())
  link.provider.on('connection-close', () => {
    link.provider.doc = freshDoc()
  })
  link.connect()
  return link
}

/** It connects while the database is still opening, and holds back what the hub says until it can be compared. */
export async function openLedgerCopy(
  hub: HubClient,
  opening: Promise<RoomDatabase>,
  canRestore: boolean,
): Promise<LedgerCopy> {
  const [ledger, setLedger] = createSignal<Ledger>()
  const [loss, setLoss] = createSignal<Lacking>()
  const [error, setError] = createSignal<string>()
  let onHub: Ledger | undefined
  let isLoaded = false

  function store(): void {
    const latest = ledger()
    if (latest)
      opening.then((database) => database.putHistory(latest)).catch(() => setTimeout(store, RETRY_MS))
  }

  function adopt(): void {
    if (!onHub) return
    batch(() => [setLoss(undefined), setLedger(onHub)])
    store()
  }

  function compare(): void {
    const own = ledger()
    if (!onHub || !isLoaded) return
    const lacking = own && lackedBy(onHub, own)
    // A later epoch means that the owner has put back what there was to put back.
    const isSettled = own && onHub.epoch > own.epoch && !canRestore
    if (lacking && !isSettled) setLoss(lacking)
    else adopt()
  }

  const link = followHub(hub, (doc) => {
    try {
      onHub = readLedger(doc)
      setError(undefined)
    } catch (failure) {
      setError(messageOf(failure))
    }
    compare()
  })

  async function load(): Promise<void> {
    const database = await opening
    const history = isLoaded || !database.isNew ? await database.history() : undefined
    if (history) setLedger(ledgerOf(history))
    isLoaded = true
    if (link.connection() === 'online') compare()
  }
  await load()
  new BroadcastChannel(roomKey(hub.room, 'history')).onmessage = load

  return { link, ledger, error, loss, acceptLoss: adopt }
}
