import { createHash } from 'node:crypto'
import { isMarkdown } from '../../src/core/change/media.ts'
import { type ChangedText, findMoves } from '../../src/core/change/moves.ts'
import type {
  FileChange,
  FileKind,
  FileVersion,
  Hunk,
  Manifest,
  Revision,
} from '../../src/core/change/revision.ts'
import { SourceText } from '../../src/core/change/source-text.ts'
import { canonicalBytes, type Hash } from '../../src/core/hash.ts'
import { LIMITS } from '../../src/core/limits.ts'
import { byKeys } from '../../src/core/order.ts'
import { diffTexts, type TextPair } from '../git/text-diff.ts'
import type { Workspace } from '../git/workspace.ts'
import { type DecodedText, decodeTexts, decodeUtf16, lineCountOf, looksBinary } from './decode.ts'
import { type Draft, type DraftFile, type DraftVersion, MODES } from './draft.ts'
import { findGenerated } from './generated-files.ts'
import { type Document, readImages } from './images.ts'
import { isOversized } from './limits.ts'
import type { Target } from './target.ts'

export interface Capture {
  readonly revision: Revision
  /** The manifest, under the revision's id, and every blob that it names. */
  readonly blobs: Map<Hash, Uint8Array>
}

interface DecodedFile extends DraftFile {
  readonly kind: FileKind
  readonly oldText?: DecodedText | undefined
  readonly newText?: DecodedText | undefined
}

type Store = (bytes: Uint8Array) => Hash

/** Decodes and hashes a draft's contents, and gives the revision its id. */
export async function assemble(workspace: Workspace, target: Target, draft: Draft): Promise<Capture> {
  const blobs = new Map<Hash, Uint8Array>()
  const store: Store = (bytes) => {
    const hash = createHash('sha256').update(bytes).digest('hex')
    blobs.set(hash, bytes)
    return hash
  }
  const decoded = await Promise.all(draft.files.toSorted(byKeys((file) => file.path)).map(decodeFile))
  const [hunks, generated, images] = await Promise.all([
    hunksOf(decoded),
    findGenerated(workspace, target, draft),
    readImages(workspace, draft, decoded.flatMap(documentsOf)),
  ])
  const written = decoded.filter((file) => file.kind === 'text' && !generated.has(file.path))
  const moves = findMoves(written.map((file) => changedTextOf(file, hunks.get(file) ?? [])))
  const files = decoded.map(
    (file): FileChange => ({
      path: file.path,
      oldPath: file.oldPath,
      status: file.status,
      kind: file.kind,
      old: file.old && storeVersion(file.old, file.oldText, store),
      new: file.new && storeVersion(file.new, file.newText, store),
      added: file.counts?.added ?? null,
      removed: file.counts?.removed ?? null,
      hunks: hunks.get(file) ?? [],
      ...(moves.has(file.path) && { moves: moves.get(file.path) }),
      ...(generated.has(file.path) && { generated: true }),
    }),
  )
  const manifest: Manifest = {
    ...draft,
    ...withinCommitLimit(draft),
    version: 1,
    files,
    ...(images.length > 0 && { images: images.map(({ path, bytes }) => ({ path, blob: store(bytes) })) }),
  }
  return { revision: { ...manifest, id: store(canonicalBytes(manifest)) }, blobs }
}

/** A long history is no reason to refuse a change, because the files are compared end to end. */
function withinCommitLimit({ commits, description }: Draft): Pick<Manifest, 'commits' | 'description'> {
  const limit = LIMITS.commitsPerRevision
  const note = commits.length > limit ? `\n\nOnly the latest ${limit} commits are listed.` : ''
  return {
    commits: commits.slice(-limit).map(({ id, subject, body, author }) => ({ id, subject, body, author })),
    description: (description + note).trim(),
  }
}

async function decodeFile(file: DraftFile): Promise<DecodedFile> {
  const versions = [file.old, file.new].filter((version) => version !== null)
  if (versions.some(({ size }) => isOversized(size))) return { ...file, kind: 'oversized' }
  const sides = versions.flatMap(({ bytes }) => bytes ?? [])
  if (sides.length < versions.length || (!file.counts && !isUtf16Change(sides)))
    return { ...file, kind: 'binary' }
  const texts = await decodeTexts(sides)
  return {
    ...file,
    kind: kindOfMode(versions.at(-1)?.mode),
    oldText: file.old ? texts[0] : undefined,
    newText: file.new ? texts.at(-1) : undefined,
  }
}

/** The one kind of change that git takes as binary and a person can read. */
function isUtf16Change(sides: readonly Buffer[]): boolean {
  const others = sides.filter((bytes) => !decodeUtf16(bytes))
  return others.length < sides.length && !others.some(looksBinary)
}

function kindOfMode(mode: string | null | undefined): FileKind {
  if (mode === MODES.symlink) return 'symlink'
  return mode === MODES.submodule ? 'submodule' : 'text'
}

async function hunksOf(files: readonly DecodedFile[]): Promise<Map<DecodedFile, Hunk[]>> {
  const hunks = new Map<DecodedFile, Hunk[]>()
  const toCompare = new Map<DecodedFile, TextPair>()
  for (const file of files) {
    const { oldText, newText } = file
    if (!oldText && !newText) continue
    if (file.hunks && [oldText, newText].every(keepsLineNumbers)) hunks.set(file, file.hunks)
    else if (oldText && newText) toCompare.set(file, [oldText.utf8, newText.utf8])
    else hunks.set(file, wholeFileHunks(oldText, newText))
  }
  const compared = await diffTexts([...toCompare.values()])
  for (const [index, file] of [...toCompare.keys()].entries()) hunks.set(file, compared[index] ?? [])
  return hunks
}

/** Git counts lines in the original bytes, where UTF-16 has stray newlines and a lone byte order mark is a line. */
function keepsLineNumbers(text: DecodedText | undefined): boolean {
  return !text || !(text.encoding.startsWith('utf-16') || (text.bom && text.utf8.length === 0))
}

function wholeFileHunks(oldText: DecodedText | undefined, newText: DecodedText | undefined): Hunk[] {
  const removed = oldText ? lineCountOf(oldText.utf8) : 0
  const added = newText ? lineCountOf(newText.utf8) : 0
  return removed + added > 0 ? [[1, removed, 1, added]] : []
}

function documentsOf({ path, oldPath, kind, oldText, newText }: DecodedFile): Document[] {
  const documentOf = (from: string, text: DecodedText | undefined): Document[] =>
    text && kind === 'text' && isMarkdown(from) ? [{ path: from, markdown: text.utf8.toString() }] : []
  return [...documentOf(oldPath ?? path, oldText), ...documentOf(path, newText)]
}

function changedTextOf(file: DecodedFile, hunks: readonly Hunk[]): ChangedText {
  return {
    path: file.path,
    hunks,
    old: linesOf(file.oldText, file.old),
    new: linesOf(file.newText, file.new),
  }
}

/** Splits a text only once a line is asked for, which none is when a revision only adds files. */
function linesOf(text: DecodedText | undefined, version: DraftVersion | null): ChangedText['old'] {
  let source: SourceText | undefined
  // `SourceText` would search the spans for each line, and a patch may have tens of thousands.
  const shown = version?.spans?.flatMap(([first, count]) =>
    Array.from({ length: count }, (_, index) => first + index),
  )
  const places = shown && new Map(shown.map((number, index) => [number, index + 1]))
  return {
    line(number) {
      source ??= new SourceText(text?.utf8.toString() ?? '')
      return source.line(places ? (places.get(number) ?? 0) : number)
    },
  }
}

function storeVersion(version: DraftVersion, text: DecodedText | undefined, store: Store): FileVersion {
  const { mode, bytes, size, spans } = version
  const blob = bytes && !spans ? store(bytes) : null
  if (!text) return { mode, blob, size, text: null }
  const [first, count] = spans ? (spans.at(-1) ?? [1, 0]) : [1, lineCountOf(text.utf8)]
  return {
    mode,
    blob,
    size,
    text: {
      blob: blob && text.utf8 === bytes ? blob : store(text.utf8),
      encoding: text.encoding,
      bom: text.bom,
      lineCount: first + count - 1,
      ...(spans && { spans }),
    },
  }
}
