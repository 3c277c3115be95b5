import * as z from 'zod'

/** From the least to the most that a link allows. */
export const Role = z.enum(['viewer', 'reviewer', 'owner'])
export type Role = z.infer<typeof Role>

export function isAtLeast(role: Role, needed: Role): boolean {
  return Role.options.indexOf(role) >= Role.options.indexOf(needed)
}
