import { sha256 } from '@noble/hashes/sha2.js'
import { bytesToHex, utf8ToBytes } from '@noble/hashes/utils.js'
import canonicalize from 'canonicalize'
import * as z from 'zod'

/** A SHA-256 in lower-case hex. It names blobs, revisions, verb packs and briefs. */
export const Hash = z.string().regex(/^[0-9a-f]{64}$/)
export type Hash = z.infer<typeof Hash>

/** Not `crypto.subtle`: that is asynchronous, and missing on plain http. */
export function hashBytes(bytes: Uint8Array): Hash {
  return bytesToHex(sha256(bytes))
}

/** The one spelling that RFC 8785 allows for a JSON value. */
export function canonicalJson(value: object): string {
  return canonicalize(value) ?? 'null'
}

export function canonicalBytes(value: object): Uint8Array {
  return utf8ToBytes(canonicalJson(value))
}

export function hashJson(value: object): Hash {
  return hashBytes(canonicalBytes(value))
}

export function shortHash(hash: string): string {
  return hash.slice(0, 10)
}
