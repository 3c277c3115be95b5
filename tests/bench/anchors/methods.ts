import { twoRevisions } from '../../core/anchors/scene.ts'
import { gitHunks } from './git-diff.ts'

/** Says which line of `after` a line of `before` became, if any. */
export type Method = (
  before: string,
  after: string,
) => Promise<(line: number) => number | undefined | Promise<number | undefined>>

const numbersFrom = (first: number, count: number) =>
  Array.from({ length: count }, (_, index) => first + index)

function untouchedLines(before: string, after: string, ...flags: string[]) {
  const hunks = gitHunks(before, after, ...flags)
  const follow = (line: number) => {
    const [oldStart, removed, newStart, added] = hunks.findLast((hunk) => hunk[0] <= line) ?? [1, 0, 1, 0]
    return line < oldStart + removed ? undefined : line - oldStart - removed + newStart + added
  }
  return { hunks, follow }
}

/** For each offset of `text`, the fewest edits that make `pattern` out of something that ends there. */
function editsUpTo(text: string, pattern: string): Int32Array {
  const edits = new Int32Array(text.length + 1).fill(pattern.length)
  const column = Int32Array.from({ length: pattern.length + 1 }, (_, index) => index)
  for (let end = 1; end <= text.length; end++) {
    let diagonal = 0
    for (let row = 1; row <= pattern.length; row++) {
      const replaced = diagonal + (pattern.charCodeAt(row - 1) === text.charCodeAt(end - 1) ? 0 : 1)
      diagonal = column[row]
      column[row] = Math.min(replaced, column[row] + 1, column[row - 1] + 1)
    }
    edits[end] = column[pattern.length]
  }
  return edits
}

const CONTEXT = 32

/** As annotation tools for the web do: the closest match of the quote, with context and position to break ties. */
const fuzzyQuote: Method = async (before, after) => (line) => {
  const lines = before.split('\n')
  const quote = lines[line - 1].trim()
  const start = before.indexOf(quote, lines.slice(0, line - 1).join('\n').length)
  const prefix = before.slice(Math.max(start - CONTEXT, 0), start)
  const suffix = before.slice(start + quote.length, start + quote.length + CONTEXT)
  const edits = editsUpTo(after, quote)
  const fewest = edits.reduce((least, count) => Math.min(least, count))
  if (fewest > quote.length / 2) return undefined

  const agreement = (text: string, pattern: string) =>
    1 - Math.min(...editsUpTo(text, pattern)) / Math.max(pattern.length, 1)
  const scoreOf = (end: number) => {
    const from = Math.max(end - quote.length, 0)
    const around =
      agreement(after.slice(Math.max(from - CONTEXT, 0), from), prefix) +
      agreement(after.slice(end, end + CONTEXT), suffix)
    return 10 * around - Math.abs(from - start) / after.length
  }
  const matches = [...edits.keys()].filter((end) => edits[end] === fewest)
  const [{ end }] = matches.map((end) => ({ end, score: scoreOf(end) })).sort((a, b) => b.score - a.score)
  return after.slice(0, Math.max(end - (quote.length >> 1), 0)).split('\n').length
}

function bigramsOf(text: string) {
  const bare = text.replace(/\s+/g, '')
  return new Set(
    bare.length === 1 ? [bare] : numbersFrom(0, bare.length - 1).map((at) => bare.slice(at, at + 2)),
  )
}

function dice(a: Set<string>, b: Set<string>) {
  let shared = 0
  for (const bigram of a) if (b.has(bigram)) shared++
  return (2 * shared) / Math.max(a.size + b.size, 1)
}

/** Of the thresholds in steps of 0.05, the one with the most lines right on the tuning half. */
const BIGRAM_THRESHOLD = 0.6

export const bestFirstBigrams =
  (threshold = BIGRAM_THRESHOLD): Method =>
  async (before, after) => {
    const { hunks, follow } = untouchedLines(before, after, '--ignore-all-space')
    const changedIn = (text: string, field: number) => {
      const lines = text.split('\n')
      const around = (line: number) => [
        ...lines.slice(Math.max(line - 3, 0), line - 1),
        ...lines.slice(line, line + 2),
      ]
      return hunks.flatMap((hunk) =>
        numbersFrom(hunk[field], hunk[field + 1]).map((line) => ({
          hunk,
          line,
          own: bigramsOf(lines[line - 1]),
          neighbours: bigramsOf(around(line).join('')),
        })),
      )
    }
    const added = changedIn(after, 2)
    const candidates = changedIn(before, 0).flatMap((from) =>
      added.flatMap((to) => {
        const own = dice(from.own, to.own)
        if (0.7 * own + 0.4 < threshold) return []
        const score =
          0.7 * own + 0.3 * dice(from.neighbours, to.neighbours) + (from.hunk === to.hunk ? 0.1 : 0)
        return score < threshold ? [] : [{ from: from.line, to: to.line, score }]
      }),
    )
    const [matched, taken] = [new Map<number, number>(), new Set<number>()]
    for (const { from, to } of candidates.sort((a, b) => b.score - a.score)) {
      if (matched.has(from) || taken.has(to)) continue
      matched.set(from, to)
      taken.add(to)
    }
    return (line) => follow(line) ?? matched.get(line)
  }

export const stet: Method = async (before, after) => {
  const place = await twoRevisions({ file: before }, { file: after })
  return async (line) => (await place('file', [line, line])).range?.lines[0]
}

export const BIGRAMS = 'Diff, then best-first bigram matching'

export const METHODS: Record<string, Method> = {
  "Untouched lines, through git's diff": async (before, after) => untouchedLines(before, after).follow,
  'The same, ignoring white space': async (before, after) =>
    untouchedLines(before, after, '--ignore-all-space').follow,
  'Fuzzy search for the quote and its context': fuzzyQuote,
  [BIGRAMS]: bestFirstBigrams(),
  Stet: stet,
}
