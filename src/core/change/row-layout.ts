import type { Range } from '../anchors/anchor.ts'
import type { Hunk } from './revision.ts'
import { heightOf, Rows, type Run, type RunKind, type Texts } from './rows.ts'

export const CONTEXT_LINES = 3
/** Hiding fewer lines than this would save less room than the fold's own row takes. */
const SMALLEST_FOLD = 4

export type SideLines = Pick<Range, 'side' | 'lines'>

/** Offsets into a stretch of unchanged lines: `[from, to)`. */
type Interval = readonly [from: number, to: number]

function clip(intervals: readonly Interval[], [start, end]: Interval): Interval[] {
  return intervals
    .map(([from, to]): Interval => [Math.max(from, start), Math.min(to, end)])
    .filter(([from, to]) => from < to)
    .sort((a, b) => a[0] - b[0])
}

class RowsBuilder {
  readonly runs: Run[] = []
  old = 1
  new = 1

  add(kind: RunKind, count: number): void {
    if (count <= 0) return
    const last = this.runs.at(-1)
    if (last?.kind === kind) this.runs[this.runs.length - 1] = { ...last, count: last.count + count }
    else
      this.runs.push({ kind, old: this.old, new: this.new, count, row: last ? last.row + heightOf(last) : 0 })
    if (kind !== 'added') this.old += count
    if (kind !== 'removed') this.new += count
  }

  /** Adds `length` unchanged lines, of which the `known` ones can be shown and the `wanted` ones are. */
  addUnchanged(length: number, known: readonly Interval[], wanted: readonly Interval[]): void {
    let done = 0
    const advance = (kind: RunKind, to: number): void => {
      this.add(kind === 'fold' && to - done < SMALLEST_FOLD ? 'same' : kind, to - done)
      done = Math.max(done, to)
    }
    for (const part of clip(known, [0, length])) {
      advance('gap', part[0])
      for (const [from, to] of clip(wanted, part)) {
        advance('fold', from)
        advance('same', to)
      }
      advance('fold', part[1])
    }
    advance('gap', length)
  }
}

/** Lays out a file's hunks with their context, and with the `unfolded` lines wherever they are. */
export function layOutRows(hunks: readonly Hunk[], texts: Texts, unfolded: readonly SideLines[]): Rows {
  const builder = new RowsBuilder()
  const addUnchangedUpTo = (end: number, isAfterHunk: boolean, isBeforeHunk: boolean): void => {
    const length = end - builder.new
    const known = texts.new.spans.map(
      ([first, count]): Interval => [first - builder.new, first + count - builder.new],
    )
    const wanted: Interval[] = []
    for (const { side, lines } of unfolded) {
      const [from, to] = [lines[0] - builder[side], lines[1] + 1 - builder[side]]
      if (to > 0 && from < length) wanted.push([from, to])
    }
    if (isAfterHunk) wanted.push([0, CONTEXT_LINES])
    if (isBeforeHunk) wanted.push([length - CONTEXT_LINES, length])
    builder.addUnchanged(length, known, wanted)
  }
  for (const [index, [, removed, newStart, added]] of hunks.entries()) {
    addUnchangedUpTo(newStart, index > 0, true)
    builder.add('removed', removed)
    builder.add('added', added)
  }
  addUnchangedUpTo(texts.new.lineCount + 1, hunks.length > 0, false)
  return new Rows(texts, builder.runs)
}

/** About how many rows `layOutRows` will give, for sizing a file before its text has loaded. */
export function estimateRows(hunks: readonly Hunk[]): number {
  let rows = 1
  let end = Number.NEGATIVE_INFINITY
  for (const [, removed, newStart, added] of hunks) {
    rows += Math.min(newStart - end, newStart - 1, 2 * CONTEXT_LINES + 1) + removed + added
    end = newStart + added
  }
  return rows
}
