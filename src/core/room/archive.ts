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

/** A zip file, so that what is in it can be read without Stet. */
export function packArchive({ room, history, review, blobs, deed }: Archive): Uint8Array<ArrayBuffer> {
  const index = { format: 'stet-room', version: ARCHIVE_VERSION, room, history: History.parse(history), deed }
  const files = Object.fromEntries([...blobs].map(([id, bytes]) => [`${BLOBS}${id}`, bytes]))
  return zipSync({ [INDEX]: encodeUtf8(JSON.stringify(index)), [REVIEW]: review, ...files }, { level: 3 })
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
    if (size <= LIMITS.bytesPerArchive) return true
    throw new StetError(
      `This export is over ${megabytes(LIMITS.bytesPerArchive)}.`,
      'Share its link instead.',
      'limit',
    )
  }
  return attempt('it is not a zip file, or is cut off', () => unzipSync(bytes, { filter: withinLimit }))
}

function readIndex(bytes: Uint8Array | undefined): z.infer<typeof Index> {
  const json: unknown = attempt(`it has no readable ${INDEX}`, () =>
    JSON.parse(decodeUtf8(bytes ?? new Uint8Array())),
  )
  if ((Format.safeParse(json).data?.version ?? 0) > ARCHIVE_VERSION) {
    throw new StetError('A newer version of Stet made this export.', 'Update Stet to import it.')
  }
  const index = Index.safeParse(json)
  if (!index.success) throw damaged(describeIssue(index.error))
  return index.data
}

/** Passes the review through a document of its own, so that nothing in it can fail, or stay pending, in a real one. */
function soundReview(update: Uint8Array | undefined): Uint8Array {
  return attempt('its review cannot be read', () => {
    const doc = new Y.Doc()
    Y.applyUpdate(doc, update ?? new Uint8Array())
    dropParked(doc)
    return Y.encodeStateAsUpdate(doc)
  })
}

/** Every blob is checked against its name. */
export function unpackArchive(bytes: Uint8Array): Archive {
  const files = unzip(bytes)
  const { room, history, deed } = readIndex(files[INDEX])
  const blobs = new Map<Hash, Uint8Array>()
  for (const [name, content] of Object.entries(files)) {
    if (!name.startsWith(BLOBS) || name === BLOBS || !content) continue
    const id = hashBytes(content)
    if (name !== `${BLOBS}${id}`) throw damaged(`${name} does not match its hash`)
    blobs.set(id, content)
  }
  return { room, history, deed, blobs, review: soundReview(files[REVIEW]) }
}
