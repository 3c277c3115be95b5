import { type Accessor, createSignal } from 'solid-js'
import type { WebsocketProvider } from 'y-websocket'
import * as z from 'zod'
import { Id } from '../core/id.ts'
import type { Review } from '../core/marks/review.ts'
import { readLocal, roomKey, writeLocal } from './local.ts'
import type { Receipts } from './receipts.ts'

/** The marks with changes that the hub has not acknowledged. Undefined when it has everything. */
export function storedUnsynced(room: Id): Id[] | undefined {
  return readLocal(roomKey(room, 'unsynced'), z.array(Id))
}

export function storeUnsynced(room: Id, marks: readonly Id[] | undefined): void {
  writeLocal(roomKey(room, 'unsynced'), marks)
}

/** Follows what the hub has yet to acknowledge. The list outlasts a reload, so an offline page still knows. */
export function trackUnsynced(
  room: Id,
  review: Review,
  provider: WebsocketProvider,
  receipts: Receipts,
): Accessor<boolean> {
  const stored = storedUnsynced(room)
  const [isUnsynced, setUnsynced] = createSignal(stored !== undefined)
  /** For each mark, the number of its latest change. */
  const changes = new Map(stored?.map((id) => [id, 0]))
  let latest = 0
  let touched: ReadonlySet<Id> = new Set()

  const publish = (marks: Id[] | undefined): void => {
    storeUnsynced(room, marks)
    setUnsynced(marks !== undefined)
  }
  const awaitReceipt = async (): Promise<void> => {
    const number = ++latest
    await receipts.committed()
    for (const [id, changedAt] of changes) if (changedAt <= number) changes.delete(id)
    publish(number === latest ? undefined : [...changes.keys()])
  }

  review.subscribe((changed) => {
    touched = changed
  })
  review.doc.on('update', (_update: Uint8Array, origin: unknown) => {
    if (origin === provider) return
    for (const id of touched) changes.set(id, latest + 1)
    publish([...changes.keys()])
    void awaitReceipt()
  })
  // A hub that comes back may come from a backup, so what it acknowledged before counts for nothing.
  provider.on('sync', (isSynced) => {
    if (!isSynced) return
    setUnsynced(true)
    void awaitReceipt()
  })
  return isUnsynced
}
