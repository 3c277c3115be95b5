import { bytesToHex, randomBytes } from '@noble/hashes/utils.js'
import * as z from 'zod'

/** Names a room, a person or a record of the review. */
export const Id = z.string().regex(/^[0-9a-z]{1,64}$/)
export type Id = z.infer<typeof Id>

/** Random, so that replicas which cannot reach each other still never pick the same one. */
export function newId(): Id {
  return bytesToHex(randomBytes(8))
}
