import * as z from 'zod'
import type { RoomContents } from '../change/contents.ts'
import { type FileChange, fileAt, type Revision, textOf } from '../change/revision.ts'
import type { Lines, SourceText } from '../change/source-text.ts'
import type { Hash } from '../hash.ts'
import { byKeys } from '../order.ts'
import type { Anchor, Range, RangeAnchor } from './anchor.ts'
import { mapLines } from './line-map.ts'

export const Fit = z.enum(['exact', 'edited', 'lost'])
export type Fit = z.infer<typeof Fit>

/** Where an anchor lands in a revision. Derived, and never stored in the review. */
export interface Placement {
  readonly fit: Fit
  /** Null for the whole review. */
  readonly path: string | null
  /** Null for a whole file or review, and when the range is lost. */
  readonly range: Range | null
}

/** What placing an anchor has to read. */
export interface Scene {
  readonly revision: Revision
  /** The revisions that the room lists. An anchor on any other is lost. */
  readonly known: ReadonlySet<Hash>
  readonly contents: RoomContents
}

/** The review first, then by file and line; a file's own marks and its lost ones come before its lines. */
export const comparePlacements = byKeys<Placement>(
  ({ path }) => path ?? '',
  ({ range }) => range?.lines[0] ?? 0,
  ({ range }) => (range?.side === 'new' ? 1 : 0),
  ({ range }) => range?.columns?.[0] ?? 0,
  ({ range }) => range?.lines[1] ?? 0,
  ({ range }) => range?.columns?.[1] ?? Number.MAX_SAFE_INTEGER,
)

function lost(path: string): Placement {
  return { fit: 'lost', path, range: null }
}

function exact(path: string, { side, lines, columns }: Range): Placement {
  return { fit: 'exact', path, range: { side, lines, columns } }
}

/** Places an anchor without reading any text, which is possible unless it comes from another revision. */
export function placeAtOnce(anchor: Anchor, revision: Revision): Placement | undefined {
  if (anchor.scope === 'review') return { fit: 'exact', path: null, range: null }
  if (anchor.revision !== revision.id) return undefined
  const file = fileAt(revision, anchor.path)
  if (!file) return lost(anchor.path)
  if (anchor.scope === 'file') return { fit: 'exact', path: file.path, range: null }
  const lineCount = textOf(file, anchor.side)?.lineCount ?? 0
  return anchor.lines[1] <= lineCount ? exact(file.path, anchor) : lost(file.path)
}

/** The same file in a later revision, under its own name or a new one. */
function successorOf(file: FileChange, revision: Revision): FileChange | undefined {
  const basePath = file.oldPath ?? file.path
  return (
    fileAt(revision, file.path) ??
    revision.files.find((later) => later.status === 'renamed' && later.oldPath === basePath)
  )
}

/** Follows lines that are untouched and still together. Anything less certain is left unplaced. */
function followLines([first, last]: Lines, from: SourceText, to: SourceText): Lines | undefined {
  if (from === to) return from.has([first, last]) ? [first, last] : undefined
  const map = mapLines(from, to)
  const start = map.get(first)
  if (start === undefined) return undefined
  for (let line = first; line <= last; line++) {
    if (map.get(line) !== start + line - first) return undefined
  }
  return [start, start + last - first]
}

async function originOf(
  anchor: Exclude<Anchor, { scope: 'review' }>,
  scene: Scene,
): Promise<FileChange | undefined> {
  if (!scene.known.has(anchor.revision)) return undefined
  return fileAt(await scene.contents.revision(anchor.revision), anchor.path)
}

/** The text that a range was marked in. Empty when the room does not have it. */
export async function originalText(anchor: RangeAnchor, scene: Scene): Promise<SourceText> {
  return scene.contents.text(await originOf(anchor, scene), anchor.side)
}

export async function place(anchor: Anchor, scene: Scene): Promise<Placement> {
  if (anchor.scope === 'review') return { fit: 'exact', path: null, range: null }
  const origin = await originOf(anchor, scene)
  const file = origin && successorOf(origin, scene.revision)
  if (!file) return lost(anchor.path)
  if (anchor.scope === 'file') return { fit: 'exact', path: file.path, range: null }

  const from = await scene.contents.text(origin, anchor.side)
  const to = await scene.contents.text(file, anchor.side)
  const isReal = from.quote(anchor.lines, anchor.columns) !== undefined
  const lines = isReal && followLines(anchor.lines, from, to)
  return lines ? exact(file.path, { ...anchor, lines }) : lost(file.path)
}
