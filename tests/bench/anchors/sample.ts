// The rule that chose the labelled lines. It knows git's diff, and no way of placing a mark.
import type { Hunk } from '../../../src/core/change/revision.ts'
import { gitHunks } from './git-diff.ts'
import { randomFrom } from './random.ts'
import { type Pair, sourcesOf } from './releases.ts'

const SEED = 1
const LINES_PER_HUNK = 5
/** Runs of changes with no more unchanged lines than this between them are one hunk. */
const LONGEST_GAP = 3
const LEAST_CHANGED = { removed: 5, added: 3 }
const LONGEST_SIDE = 40

function heavyHunks(before: string, after: string): Hunk[] {
  const groups: Hunk[][] = []
  for (const run of gitHunks(before, after, '--ignore-all-space')) {
    const last = groups.at(-1)?.at(-1)
    if (last && run[0] - last[0] - last[1] <= LONGEST_GAP) groups.at(-1).push(run)
    else groups.push([run])
  }
  const total = (runs: Hunk[], field: number) => runs.reduce((sum, run) => sum + run[field], 0)
  return groups
    .filter((runs) => total(runs, 1) >= LEAST_CHANGED.removed && total(runs, 3) >= LEAST_CHANGED.added)
    .map((runs): Hunk => {
      const [first, last] = [runs[0], runs.at(-1)]
      return [first[0], last[0] + last[1] - first[0], first[2], last[2] + last[3] - first[2]]
    })
    .filter((hunk) => hunk[1] <= LONGEST_SIDE && hunk[3] <= LONGEST_SIDE)
}

/** Lines with a letter or a digit, a few from each of some heavily edited hunks. */
export function sampleLines(pair: Pair) {
  const random = randomFrom(SEED)
  const later = sourcesOf(pair, 'after')
  const hunks = [...sourcesOf(pair, 'before')]
    .filter(([path]) => later.has(path))
    .flatMap(([path, text]) => heavyHunks(text, later.get(path)).map((hunk) => ({ path, text, hunk })))
  return random
    .shuffled(hunks)
    .flatMap(({ path, text, hunk }) => {
      const lines = text.split('\n')
      const numbers = Array.from({ length: hunk[1] }, (_, index) => hunk[0] + index)
      const worded = numbers.filter((line) => /[a-z\d]/i.test(lines[line - 1]))
      return random
        .shuffled(worded)
        .slice(0, LINES_PER_HUNK)
        .map((line) => ({ path, hunk, line }))
    })
    .slice(0, pair.lines)
}
