import { type Accessor, createRoot, createSignal } from 'solid-js'
import * as Y from 'yjs'
import { RoomContents } from '../core/change/contents.ts'
import { messageOf } from '../core/errors.ts'
import type { Id } from '../core/id.ts'
import { Review } from '../core/marks/review.ts'
import { type Ledger, readLedger } from '../core/room/ledger.ts'
import type { DocName } from '../core/room/protocol.ts'
import { BlobCache } from './blob-cache.ts'
import { DeviceCopy } from './device-copy.ts'
import { createDrafts, type Drafts } from './drafts.ts'
import { HubClient } from './hub-client.ts'
import { HubLink } from './hub-link.ts'
import { roomKey } from './local.ts'
import { keepOfflineCopy, type OfflineCopy } from './offline-copy.ts'
import { createOutbox, type Outbox } from './outbox.ts'
import type { Pass } from './pass.ts'
import { relayBetweenTabs } from './tab-relay.ts'
import { trackUnsynced } from './unsynced.ts'

/** One Yjs document, kept on this device and in step with the hub. */
export interface SyncedDoc {
  readonly doc: Y.Doc
  readonly device: DeviceCopy
  readonly link: HubLink
}

function syncDoc(hub: HubClient, name: DocName): SyncedDoc {
  const doc = new Y.Doc()
  const device = new DeviceCopy(roomKey(hub.room, name), doc)
  const link = new HubLink(hub, name, doc)
  // Connecting after the load spares the hub from sending what this device already has.
  void device.loaded.then(() => link.connect())
  return { doc, device, link }
}

/** This browser's copy of a room, and the source of everything on the screen. It lives as long as the page. */
export interface Replica {
  readonly id: Id
  readonly pass: Pass
  readonly hub: HubClient
  readonly review: Review
  readonly reviewDoc: SyncedDoc
  readonly ledgerDoc: SyncedDoc
  /** Undefined until it has come from this device or from the hub. */
  readonly ledger: Accessor<Ledger | undefined>
  /** Why the ledger cannot be read, if it cannot. */
  readonly ledgerError: Accessor<string | undefined>
  readonly contents: RoomContents
  readonly drafts: Drafts
  readonly outbox: Outbox
  readonly offlineCopy: Accessor<OfflineCopy>
  /** The marks with changes that the hub has not acknowledged. Undefined when it has everything. */
  readonly unsynced: Accessor<ReadonlySet<Id> | undefined>
}

export async function openReplica(id: Id, pass: Pass): Promise<Replica> {
  const hub = new HubClient(id, pass.secret)
  const blobs = new BlobCache(hub)
  const contents = new RoomContents(blobs.read)
  const reviewDoc = syncDoc(hub, 'review')
  const ledgerDoc = syncDoc(hub, 'ledger')
  await Promise.all([reviewDoc.device.loaded, ledgerDoc.device.loaded])

  const [ledger, setLedger] = createSignal<Ledger>()
  const [ledgerError, setLedgerError] = createSignal<string>()
  const rereadLedger = (): void => {
    try {
      setLedger(readLedger(ledgerDoc.doc))
    } catch (error) {
      setLedgerError(messageOf(error))
    }
  }
  ledgerDoc.doc.on('update', rereadLedger)
  rereadLedger()

  const review = new Review(reviewDoc.doc)
  const unsynced = trackUnsynced(id, review, reviewDoc.link)
  relayBetweenTabs(roomKey(id, 'review'), review.doc, (origin) => origin === reviewDoc.link.provider)
  const isOnline = (): boolean => ledgerDoc.link.connection() === 'online'
  const offlineCopy = createRoot(() => keepOfflineCopy({ ledger, isOnline, blobs, contents }))
  const drafts = createDrafts(id)
  const outbox = createRoot(() => createOutbox(hub, reviewDoc.link, ledger))
  return {
    id,
    pass,
    hub,
    review,
    reviewDoc,
    ledgerDoc,
    ledger,
    ledgerError,
    contents,
    drafts,
    outbox,
    offlineCopy,
    unsynced,
  }
}
