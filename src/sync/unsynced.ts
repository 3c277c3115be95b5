import { type Accessor, createSignal } from 'solid-js'
import * as z from 'zod'
import type { Id } from '../core/id.ts'
import type { Review } from '../core/marks/review.ts'
import type { HubLink } from './hub-link.ts'
import { readLocal, roomKey, writeLocal } from './local.ts'

/** The marks with changes that the hub has not acknowledged. Undefined when it has everything. */
export function storedUnsynced(room: Id): Id[] | undefined {
  return readLocal(roomKey(room, 'unsynced'), z.array(z.string()))
}

/** Follows what the hub has yet to acknowledge. The list outlasts a reload, so an offline page still knows. */
export function trackUnsynced(
  room: Id,
  review: Review,
  link: HubLink,
): Accessor<ReadonlySet<Id> | undefined> {
  const stored = storedUnsynced(room)
  const [unsynced, setUnsynced] = createSignal<ReadonlySet<Id> | undefined>(stored && new Set(stored))
  /** For each mark, the number of its latest change. */
  const changes = new Map(stored?.map((id) => [id, 0]))
  let latest = 0
  let touched: ReadonlySet<Id> = new Set()

  const publish = (marks: Id[] | undefined): void => {
    writeLocal(roomKey(room, 'unsynced'), marks)
    setUnsynced(marks && new Set(marks))
  }
  const awaitReceipt = async (number: number): Promise<void> => {
    await link.committed()
    for (const [id, changedAt] of changes) if (changedAt <= number) changes.delete(id)
    publish(number === latest ? undefined : [...changes.keys()])
  }

  review.subscribe((changed) => {
    touched = changed
  })
  review.doc.on('update', (_update: Uint8Array, origin: unknown) => {
    if (origin === link.provider) return
    latest++
    for (const id of touched) changes.set(id, latest)
    publish([...changes.keys()])
    void awaitReceipt(latest)
  })
  if (stored) void awaitReceipt(0)
  return unsynced
}
