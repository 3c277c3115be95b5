import { diffArrays } from 'diff'
import type { SourceText } from '../change/source-text.ts'

/** Bounds the work by a count. A time-out would make placement, and so the brief, differ between machines. */
const MAX_CHANGED_LINES = 2000

/** For each line that is untouched between two texts, its number in the later one. */
export type LineMap = ReadonlyMap<number, number>

interface Line {
  readonly number: number
  readonly text: string
}

function linesOf(source: SourceText): Line[] {
  return source.spans.flatMap(([first, count]) =>
    Array.from({ length: count }, (_, index) => ({
      number: first + index,
      text: source.line(first + index),
    })),
  )
}

function alignLines(from: SourceText, to: SourceText): LineMap {
  const before = linesOf(from)
  const after = linesOf(to)
  const runs = diffArrays(before, after, {
    comparator: (a, b) => a.text === b.text,
    maxEditLength: MAX_CHANGED_LINES,
  })
  const map = new Map<number, number>()
  let index = 0
  for (const run of runs ?? []) {
    if (run.added) continue
    for (const line of run.value) {
      const earlier = before[index++]
      if (earlier && !run.removed) map.set(earlier.number, line.number)
    }
  }
  return map
}

const maps = new WeakMap<SourceText, WeakMap<SourceText, LineMap>>()

export function mapLines(from: SourceText, to: SourceText): LineMap {
  const known = maps.get(from) ?? new WeakMap<SourceText, LineMap>()
  const map = known.get(to) ?? alignLines(from, to)
  maps.set(from, known.set(to, map))
  return map
}
