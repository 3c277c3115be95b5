import type { Side } from '../revision.ts'
import { type ByteString, splitLines } from './byte-string.ts'
import type { Edit } from './edit.ts'

/** A file that may be one side of an edit. */
export interface Candidate {
  readonly side: Side
  readonly text: ByteString
}

export type WholeTexts = Readonly<Record<Side, ByteString>>

type Likeness = (a: ByteString, b: ByteString) => boolean

const exactly: Likeness = (a, b) => a === b
/** Mail, editors and Windows all change what ends a patch's lines. */
const loosely: Likeness = (a, b) => a.trimEnd() === b.trimEnd() && a.endsWith('\n') === b.endsWith('\n')

/**
 * Both sides in full, worked out from the first candidate that has every line the edit shows, at the same number.
 * Undefined if none has.
 */
export function fitEdit(edit: Edit, candidates: readonly Candidate[]): WholeTexts | undefined {
  for (const isLike of [exactly, loosely]) {
    for (const { side, text } of candidates) {
      const derived = deriveOtherSide(edit, side, splitLines(text), isLike)
      if (!derived) continue
      // The real file knows what was lost from the ends of the changed lines.
      const real =
        isLike === loosely && candidates.find((each) => each.side !== side && isText(each.text, derived))
      const other = real ? real.text : derived.join('')
      return side === 'old' ? { old: text, new: other } : { old: other, new: text }
    }
  }
  return undefined
}

function deriveOtherSide(
  edit: Edit,
  side: Side,
  lines: readonly ByteString[],
  isLike: Likeness,
): ByteString[] | undefined {
  let lostCr = false
  for (const [number, shown] of edit[side]) {
    const line = lines[number - 1]
    if (line === undefined || !isLike(line, shown)) return undefined
    lostCr ||= line.endsWith('\r\n') && !shown.endsWith('\r\n')
  }
  const otherLines = side === 'old' ? edit.new : edit.old
  const parts: ByteString[][] = []
  let next = 1
  for (const hunk of edit.hunks) {
    const [start, count, otherStart, otherCount] =
      side === 'old' ? hunk : [hunk[2], hunk[3], hunk[0], hunk[1]]
    if (start > lines.length + 1) return undefined
    const changed = Array.from({ length: otherCount }, (_, index) => otherLines.get(otherStart + index) ?? '')
    parts.push(lines.slice(next - 1, start - 1), lostCr ? changed.map(withCr) : changed)
    next = start + count
  }
  const derived = [...parts, lines.slice(next - 1)].flat()
  return derived.slice(0, -1).every((line) => line.endsWith('\n')) ? derived : undefined
}

function withCr(line: ByteString): ByteString {
  return line.replace(/\r?\n$/, '\r\n')
}

function isText(text: ByteString, lines: readonly ByteString[]): boolean {
  const actual = splitLines(text)
  return actual.length === lines.length && actual.every((line, index) => loosely(line, lines[index] ?? ''))
}
