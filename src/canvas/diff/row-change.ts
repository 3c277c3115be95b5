import { type ChangeSpec, Text } from '@codemirror/state'
import type { Rows, Run } from '../../core/change/rows.ts'

/** How many items two lists share at their start and at their end, leaving at least one of each in between. */
function commonEnds<T>(
  a: readonly T[],
  b: readonly T[],
  isSame: (a?: T, b?: T) => boolean,
): [number, number] {
  const most = Math.min(a.length, b.length) - 1
  let [head, tail] = [0, 0]
  while (head < most && isSame(a[head], b[head])) head++
  while (head + tail < most && isSame(a.at(-1 - tail), b.at(-1 - tail))) tail++
  return [head, tail]
}

function isSameRun(a?: Run, b?: Run): boolean {
  return a?.kind === b?.kind && a?.old === b?.old && a?.new === b?.new && a?.count === b?.count
}

/** The smallest change from the text of some rows to that of others, so that the caret and measured heights hold. */
export function changeBetween(doc: Text, before: Rows, after: Rows): ChangeSpec {
  const [runsAbove, runsBelow] = commonEnds(before.runs, after.runs, isSameRun)
  const differing = (rows: Rows): string[] =>
    rows.lines(rows.runs.slice(runsAbove, rows.runs.length - runsBelow))
  const [gone, come] = [differing(before), differing(after)]
  const [head, tail] = commonEnds(gone, come, Object.is)
  const above = before.runs[runsAbove]?.row ?? 0
  const insert = Text.of(come.slice(head, come.length - tail))
  return { from: doc.line(above + head + 1).from, to: doc.line(above + gone.length - tail).to, insert }
}
