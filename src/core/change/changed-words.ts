import { diffArrays } from 'diff'
import { spanOf } from './hunks.ts'
import type { Hunk, Side } from './revision.ts'
import type { Texts } from './rows.ts'

const TOKEN = /[\p{L}\p{N}_]+|[^\S\n]+|./gsu
const MAX_CHARS = 20_000
const MAX_EDITS = 400
/** A longer hunk is a rewrite, in which changed words say nothing, unless its lines pair up one to one. */
const MAX_LINES = 200
/** Below this share of common text the two sides are different texts, and picking out words would only be noise. */
const LEAST_IN_COMMON = 0.35

/** Offsets into a text: `[from, to)`. */
export type Stretch = [from: number, to: number]

function visibleLength(text: string): number {
  return text.replace(/\s/g, '').length
}

/** A block that was indented anew would otherwise have a box at the start of every line. */
function withoutSpace(text: string, stretches: readonly Stretch[]): Stretch[] {
  return stretches.flatMap(([from, to]) =>
    [...text.slice(from, to).matchAll(/\S(?:.*\S)?/g)].map(
      ({ 0: words, index }): Stretch => [from + index, from + index + words.length],
    ),
  )
}

/** The stretches in which two texts differ, word by word. None when they are too long or too unlike to compare. */
export function changedWords(before: string, after: string): Record<Side, Stretch[]> {
  const none = { old: [], new: [] }
  if (before.length + after.length > MAX_CHARS) return none
  const parts = diffArrays(before.match(TOKEN) ?? [], after.match(TOKEN) ?? [], { maxEditLength: MAX_EDITS })
  if (!parts) return none

  const texts = { old: before, new: after }
  const changed: Record<Side, Stretch[]> = { old: [], new: [] }
  const offsets = { old: 0, new: 0 }
  let common = 0
  for (const { value, added, removed } of parts) {
    const text = value.join('')
    if (!added && !removed) {
      common += visibleLength(text)
      offsets.old += text.length
      offsets.new += text.length
      continue
    }
    const side = added ? 'new' : 'old'
    const last = changed[side].at(-1)
    const from = offsets[side]
    offsets[side] += text.length
    // Neighbouring changes read better as one than as a row of boxes.
    if (last && /^ *$/.test(texts[side].slice(last[1], from))) last[1] = offsets[side]
    else changed[side].push([from, offsets[side]])
  }
  if (common < LEAST_IN_COMMON * Math.max(visibleLength(before), visibleLength(after))) return none
  const words = { old: withoutSpace(before, changed.old), new: withoutSpace(after, changed.new) }
  return words.old.length + words.new.length > 0 ? words : changed
}

const refined = new WeakMap<Hunk, Record<Side, Stretch[]>>()

/** The changed words of one of a hunk's lines, as columns. */
export function changedWordsOfLine(hunk: Hunk, texts: Texts, side: Side, line: number): Stretch[] {
  const [oldStart, removed, newStart, added] = hunk
  const index = line - spanOf(hunk, side)[0]
  if (removed === 0 || added === 0) return []
  if (removed + added > MAX_LINES)
    return removed === added
      ? changedWords(texts.old.line(oldStart + index), texts.new.line(newStart + index))[side]
      : []

  const linesOf = (of: Side, count = spanOf(hunk, of)[1]): string[] =>
    Array.from({ length: count }, (_, offset) => texts[of].line(spanOf(hunk, of)[0] + offset))
  const words = refined.get(hunk) ?? changedWords(linesOf('old').join('\n'), linesOf('new').join('\n'))
  refined.set(hunk, words)
  const start = linesOf(side, index).reduce((sum, text) => sum + text.length + 1, 0)
  const { length } = texts[side].line(line)
  return words[side]
    .map(([from, to]): Stretch => [Math.max(from - start, 0), Math.min(to - start, length)])
    .filter(([from, to]) => from < to)
}
