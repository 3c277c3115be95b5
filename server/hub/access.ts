import { StetError } from '../../src/core/errors.ts'
import type { Access } from '../../src/core/room/protocol.ts'
import { isAtLeast, type Role } from '../../src/core/room/role.ts'
import type { Home } from '../rooms/home.ts'
import type { Room } from '../store/store.ts'

export interface Visit {
  readonly room: Room
  readonly role: Role
}

/** The one check behind every route and socket of a room. It does not tell a wrong secret from a wrong room. */
export async function admit(
  { store, keyring }: Home,
  id: string,
  secret: string,
  needed: Role,
): Promise<Visit> {
  const room = await store.room(id)
  const role = room && keyring.roleOf(room, secret)
  if (!room || !role) {
    throw new StetError(
      'This link does not open a room here.',
      "Ask the room's owner for a new link.",
      'refused',
    )
  }
  if (!isAtLeast(role, needed)) {
    throw new StetError(
      `A ${role}'s link does not allow that.`,
      `It takes the ${needed}'s link.`,
      'forbidden',
    )
  }
  return { room, role }
}

/** People may pass on what they have, except that the owner's link is never handed out. */
export function accessOf({ keyring }: Home, { room, role }: Visit, origin: string): Access {
  const viewer = keyring.secret(room, 'viewer')
  return {
    role,
    origin,
    secrets: role === 'viewer' ? { viewer } : { viewer, reviewer: keyring.secret(room, 'reviewer') },
  }
}
