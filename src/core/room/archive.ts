import { unzipSync, zipSync } from 'fflate'
import { decodeUtf8, encodeUtf8 } from 'lib0/string'
import * as Y from 'yjs'
import * as z from 'zod'
import { describeIssue, StetError } from '../errors.ts'
import { type Hash, hashBytes } from '../hash.ts'
import { Id } from '../id.ts'
import { LIMITS, megabytes } from '../limits.ts'
import { History } from './history.ts'
import { dropParked } from './updates.ts'

const ARCHIVE_VERSION = 1
const INDEX = 'room.json'
const REVIEW = 'review.yjs'
const BLOBS = 'blobs/'
const CHECKSUMS = 'SHA256SUMS'

const Format = z.object({ format: z.literal('stet-room'), version: z.int() })
const Index = Format.extend({ room: Id, history: History, deed: z.string().optional() })

/** A whole room in one file. It holds no secret. */
export interface Archive {
  readonly room: Id
  readonly history: History
  /** The review, as one Yjs update. */
  readonly review: Uint8Array
  /** A device that had not copied all of the room yet leaves some out. */
  readonly blobs: ReadonlyMap<Hash, Uint8Array>
  /** Only on the way from the owner's replica to the hub: see `Access`. */
  readonly deed?: string
}

/** As `sha256sum` writes them. fflate does not check a zip's own, and those would not show that a file is missing. */
function checksumsOf(index: Uint8Array, review: Uint8Array, blobs: Archive['blobs']): string {
  const lines = [`${hashBytes(index)}  ${INDEX}\n`, `${hashBytes(review)}  ${REVIEW}\n`]
  return [...lines, ...[...blobs.keys()].sort().map((id) => `${id}  ${BLOBS}${id}\n`)].join('')
}

function checkSize(bytes: number): void {
  if (bytes <= LIMITS.bytesPerArchive) return
  const cause = `This export is over ${megabytes(LIMITS.bytesPerArchive)}.`
  throw new StetError(cause, "Share the room's link instead.", 'limit')
}

/** A zip file, so that what is in it can be read without Stet. */
export function packArchive({ room, history, review, blobs, deed }: Archive): Uint8Array<ArrayBuffer> {
  const fields = {
    format: 'stet-room',
    version: ARCHIVE_VERSION,
    room,
    history: History.parse(history),
    deed,
  }
  const index = encodeUtf8(JSON.stringify(fields))
  const files = {
    [INDEX]: index,
    [REVIEW]: review,
    [CHECKSUMS]: encodeUtf8(checksumsOf(index, review, blobs)),
    ...Object.fromEntries([...blobs].map(([id, bytes]) => [`${BLOBS}${id}`, bytes])),
  }
  checkSize(Object.values(files).reduce((size, bytes) => size + bytes.length, 0))
  return zipSync(files, { level: 3 })
}

function damaged(detail: string): StetError {
  return new StetError(`This is not a whole Stet export: ${detail}.`, 'Export the room again.')
}

function attempt<T>(detail: string, read: () => T): T {
  try {
    return read()
  } catch (error) {
    throw error instanceof StetError ? error : damaged(detail)
  }
}

function unzip(bytes: Uint8Array): Record<string, Uint8Array | undefined> {
  let size = 0
  const withinLimit = ({ originalSize }: { originalSize: number }): boolean => {
    size += originalSize
    checkSize(size)
    return true
  }
  return attempt('it is not a zip file, or is cut off', () => unzipSync(bytes, { filter: withinLimit }))
}

function readIndex(bytes: Uint8Array): z.infer<typeof Index> {
  const json: unknown = attempt(`it has no readable ${INDEX}`, () => JSON.parse(decodeUtf8(bytes)))
  if ((Format.safeParse(json).data?.version ?? 0) > ARCHIVE_VERSION) {
    throw new StetError('A newer version of Stet made this export.', 'Update Stet to import it.')
  }
  const index = Index.safeParse(json)
  if (!index.success) throw damaged(describeIssue(index.error))
  return index.data
}

/** Passes the review through a document of its own, so that nothing in it can fail, or stay pending, in a real one. */
function soundReview(update: Uint8Array): Uint8Array {
  return attempt('its review cannot be read', () => {
    const doc = new Y.Doc()
    Y.applyUpdate(doc, update)
    dropParked(doc)
    return Y.encodeStateAsUpdate(doc)
  })
}

/** Every file is checked against its hash. */
export function unpackArchive(bytes: Uint8Array): Archive {
  const files = unzip(bytes)
  const file = (name: string): Uint8Array => files[name] ?? new Uint8Array()
  const { room, history, deed } = readIndex(file(INDEX))
  const blobs = new Map<Hash, Uint8Array>()
  for (const [name, content] of Object.entries(files)) {
    if (!name.startsWith(BLOBS) || name === BLOBS || !content) continue
    const id = hashBytes(content)
    if (name !== `${BLOBS}${id}`) throw damaged(`${name} does not match its hash`)
    blobs.set(id, content)
  }
  const checksums = attempt('its checksums cannot be read', () => decodeUtf8(file(CHECKSUMS)))
  if (checksums !== checksumsOf(file(INDEX), file(REVIEW), blobs)) {
    throw damaged('its files do not match its checksums')
  }
  return { room, history, deed, blobs, review: soundReview(file(REVIEW)) }
}
