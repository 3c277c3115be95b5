import * as z from 'zod'
import { StetError } from '../core/errors.ts'
import type { Id } from '../core/id.ts'
import { Access } from '../core/room/protocol.ts'
import { isAtLeast } from '../core/room/role.ts'
import { HubClient } from './hub-client.ts'
import { readLocal, roomKey, writeLocal } from './local.ts'

/** A secret that the hub has accepted, with what it is good for. */
export const Pass = Access.extend({ secret: z.string() })
export type Pass = z.infer<typeof Pass>

export function storedPass(room: Id): Pass | undefined {
  return readLocal(roomKey(room, 'pass'), Pass)
}

export function storePass(room: Id, pass: Pass): boolean {
  return writeLocal(roomKey(room, 'pass'), pass)
}

export async function checkSecret(room: Id, secret: string): Promise<Pass> {
  return { ...(await new HubClient(room, secret).access()), secret }
}

/**
 * Picks between a link's secret and the one that this device has. A mistyped link must not replace a good secret, and
 * an owner who tries the link they shared must stay the owner.
 */
export async function choosePass(room: Id, linked: string | undefined): Promise<Pass> {
  const stored = storedPass(room)
  if (stored && (linked === undefined || linked === stored.secret)) return stored
  if (linked === undefined) {
    const next =
      'Ask the owner for the whole link, with the part after "#". Owners get theirs by running stet.'
    throw new StetError('This link lacks its secret.', next, 'refused')
  }
  if (!stored) return checkSecret(room, linked)
  const [offered, held] = await Promise.all(
    [linked, stored.secret].map((secret) => checkSecret(room, secret).catch(() => undefined)),
  )
  if (!offered) return held ?? stored
  return held && isAtLeast(held.role, offered.role) ? held : offered
}
