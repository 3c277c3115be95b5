import type { Hunk, Side, Span } from '../revision.ts'
import type { ByteString } from './byte-string.ts'
import type { FilePatch } from './patch.ts'

/** The lines of one side that a patch shows, by number and in order. */
export type KnownLines = ReadonlyMap<number, ByteString>

/** What one or more patches do to a text that is itself unknown. */
export interface Edit extends Readonly<Record<Side, KnownLines>> {
  readonly hunks: Hunk[]
}

/** Part of the text so far: one added line, or a run of the original's lines. The last run has no end. */
type Piece = ByteString | Span

/** Applies patches one after another, and learns the original from them. Undefined if they contradict each other. */
export function combine(patches: readonly FilePatch[]): Edit | undefined {
  const original = new Map<number, ByteString>()
  let pieces: Piece[] = patches[0]?.old ? [[1, Number.POSITIVE_INFINITY]] : []
  for (const patch of patches) {
    const patched = apply(patch, pieces, original)
    if (!patched) return undefined
    // All that a deletion may leave is the run that stood for lines beyond those seen.
    if (!patch.new && !patched.every(isEndless)) return undefined
    pieces = patch.new ? patched : []
  }
  const edit = editOf(pieces, new Map([...original].sort(([a], [b]) => a - b)))
  if (!endsProperly(edit.old) || !endsProperly(edit.new)) return undefined
  return patches.length > 1 ? { ...edit, hunks: edit.hunks.flatMap((hunk) => narrow(hunk, edit)) } : edit
}

export function spansOf(lines: KnownLines): Span[] {
  const spans: Span[] = []
  for (const line of lines.keys()) {
    const last = spans.at(-1)
    if (last && last[0] + last[1] === line) last[1]++
    else spans.push([line, 1])
  }
  return spans
}

function apply(
  patch: FilePatch,
  pieces: readonly Piece[],
  original: Map<number, ByteString>,
): Piece[] | undefined {
  const ahead = pieces.toReversed()
  const result: Piece[] = []
  let line = 1
  /** The next piece, cut down to at most `most` lines. */
  const take = (most: number): Piece | undefined => {
    let piece = ahead.pop()
    if (typeof piece === 'object' && piece[1] > most) {
      ahead.push([piece[0] + most, piece[1] - most])
      piece = [piece[0], most]
    }
    line += typeof piece === 'object' ? piece[1] : 1
    return piece
  }
  const agrees = (piece: Piece, text: ByteString): boolean => {
    if (typeof piece === 'string') return piece === text
    if (!original.has(piece[0])) original.set(piece[0], text)
    return original.get(piece[0]) === text
  }

  for (const { oldStart, lines } of patch.hunks) {
    if (oldStart < line) return undefined
    while (line < oldStart) {
      const skipped = take(oldStart - line)
      if (skipped === undefined) return undefined
      result.push(skipped)
    }
    for (const { sign, text } of lines) {
      const piece = sign === '+' ? text : take(1)
      if (piece === undefined || !agrees(piece, text)) return undefined
      if (sign !== '-') result.push(piece)
    }
  }
  return result.concat(ahead.reverse())
}

function editOf(pieces: readonly Piece[], old: KnownLines): Edit {
  const known = new Map<number, ByteString>()
  const hunks: Hunk[] = []
  let oldLine = 1
  let newLine = 1
  let added = 0
  const endHunkAt = (nextKept: number): void => {
    if (nextKept > oldLine || added > 0) hunks.push([oldLine, nextKept - oldLine, newLine - added, added])
    added = 0
  }
  for (const piece of pieces) {
    if (typeof piece === 'string') {
      known.set(newLine++, piece)
      added++
      continue
    }
    const [first, count] = piece
    endHunkAt(first)
    // A line that a patch has shown is always a run of its own.
    const text = old.get(first)
    if (text !== undefined) known.set(newLine, text)
    oldLine = first + count
    newLine += count
  }
  // With no run left for the rest of the original, all of it has been seen.
  if (Number.isFinite(oldLine)) endHunkAt(old.size + 1)
  return { old, new: known, hunks }
}

/** Leaves out the lines at a hunk's edges that one patch changed and a later one changed back. */
function narrow(hunk: Hunk, edit: Edit): Hunk[] {
  let [oldStart, oldCount, newStart, newCount] = hunk
  const isSame = (oldLine: number, newLine: number): boolean =>
    oldCount > 0 && newCount > 0 && edit.old.get(oldLine) === edit.new.get(newLine)
  for (; isSame(oldStart, newStart); oldCount--, newCount--) {
    oldStart++
    newStart++
  }
  while (isSame(oldStart + oldCount - 1, newStart + newCount - 1)) {
    oldCount--
    newCount--
  }
  return oldCount + newCount > 0 ? [[oldStart, oldCount, newStart, newCount]] : []
}

function isEndless(piece: Piece): boolean {
  return typeof piece === 'object' && !Number.isFinite(piece[1])
}

/** Only the last line may lack a line end, and then it must have some text. */
function endsProperly(lines: KnownLines): boolean {
  return [...lines.values()].every(
    (text, index) => text.endsWith('\n') || (text !== '' && index === lines.size - 1),
  )
}
