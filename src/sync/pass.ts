import { StetError } from '../core/errors.ts'
import type { Id } from '../core/id.ts'
import { isAtLeast } from '../core/room/role.ts'
import { HubClient, Pass } from './hub-client.ts'
import { readLocal, roomKey, writeLocal } from './local.ts'
import { storedSummary } from './summary.ts'

export function storedPass(room: Id): Pass | undefined {
  return readLocal(roomKey(room, 'pass'), Pass)
}

export function storePass(room: Id, pass: Pass): boolean {
  return writeLocal(roomKey(room, 'pass'), pass)
}

/**
 * Picks between a link's secret and the one that this device has. A mistyped link must not replace a good secret, and
 * an owner who tries the link they shared must stay the owner. Undefined for a room that came from a file.
 */
export async function choosePass(room: Id, linked: string | undefined): Promise<Pass | undefined> {
  const stored = storedPass(room)
  if (stored && (linked === undefined || linked === stored.secret)) return stored
  if (linked === undefined) {
    if (storedSummary(room)) return undefined
    const next =
      'Ask the owner for the whole link, with the part after "#". Owners get theirs by running stet.'
    throw new StetError('This link lacks its secret.', next, 'refused')
  }
  if (!stored) return new HubClient(room, linked).pass()
  const [offered, held] = await Promise.all(
    [linked, stored.secret].map((secret) => new HubClient(room, secret).pass().catch(() => undefined)),
  )
  if (!offered) return held ?? stored
  return held && isAtLeast(held.role, offered.role) ? held : offered
}
