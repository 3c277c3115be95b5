/** Comparisons allowed for each token. When they are spent, the runs found so far are the answer. */
const STEPS_PER_TOKEN = 200

/** Tokens that follow one another in both lists, from these two positions on. */
export interface Run {
  readonly from: number
  readonly to: number
  readonly length: number
}

type Window = readonly [from: number, fromEnd: number, to: number, toEnd: number]

/** The longest run, then the longest before and after it, and so on; in order. Unlike a diff, it keeps phrases whole. */
export function sharedRuns(before: readonly string[], after: readonly string[]): Run[] {
  const positions = new Map<string, number[]>()
  for (const [position, text] of after.entries()) {
    const known = positions.get(text)
    if (known) known.push(position)
    else positions.set(text, [position])
  }
  let steps = STEPS_PER_TOKEN * (before.length + after.length)

  function longestIn([from, fromEnd, to, toEnd]: Window): Run {
    let longest = { from, to, length: 0 }
    for (let i = from; i + longest.length < fromEnd && steps > 0; i++) {
      for (const j of positions.get(before[i] ?? '') ?? []) {
        steps--
        if (j < to || (i > from && j > to && before[i - 1] === after[j - 1])) continue
        if (j + longest.length >= toEnd) break
        let length = 1
        while (i + length < fromEnd && j + length < toEnd && before[i + length] === after[j + length]) {
          length++
        }
        steps -= length
        if (length > longest.length) longest = { from: i, to: j, length }
      }
    }
    return longest
  }

  const runs: Run[] = []
  const windows: Window[] = [[0, before.length, 0, after.length]]
  for (const window of windows) {
    const run = longestIn(window)
    if (run.length === 0) continue
    runs.push(run)
    windows.push(
      [window[0], run.from, window[2], run.to],
      [run.from + run.length, window[1], run.to + run.length, window[3]],
    )
  }
  return runs.sort((a, b) => a.from - b.from)
}
