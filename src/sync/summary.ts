import * as z from 'zod'
import { Id } from '../core/id.ts'
import { localKeys, readLocal, roomKey, writeLocal } from './local.ts'

/** What the inbox shows of a room, so that it need not open it. A room is on this device when it has one. */
const Summary = z.object({ name: z.string(), title: z.string(), pending: z.int(), openedAt: z.number() })
export type Summary = z.infer<typeof Summary>

export function storedSummary(room: Id): Summary | undefined {
  return readLocal(roomKey(room, 'summary'), Summary)
}

export function storeSummary(room: Id, summary: Summary): boolean {
  return writeLocal(roomKey(room, 'summary'), summary)
}

export function roomsOnDevice(): Id[] {
  return localKeys('stet:').flatMap((key) => Id.safeParse(/^stet:(.*):summary$/.exec(key)?.[1]).data ?? [])
}
