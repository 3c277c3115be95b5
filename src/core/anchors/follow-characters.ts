import { sharedRuns } from './matching/shared-runs.ts'
import { isWord, type LocatedToken, locateTokens } from './matching/tokens.ts'

/** Offsets into a text, end-exclusive. */
export type Offsets = readonly [start: number, end: number]

/** Where some characters of a few lines are, once these have been edited. Undefined when they were taken out. */
export function followCharacters([start, end]: Offsets, before: string, after: string): Offsets | undefined {
  if (before === after) return [start, end]
  const [earlier, later] = [locateTokens(before), locateTokens(after)]
  const positions = new Map<LocatedToken | undefined, number>()
  for (const { from, to, length } of sharedRuns(textsOf(earlier), textsOf(later))) {
    for (let step = 0; step < length; step++) positions.set(earlier[from + step], to + step)
  }
  const first = earlier.findIndex((token) => token.end > start)
  const last = earlier.findLastIndex((token) => token.start < end)
  const [head, tail] = [earlier[first], earlier[last]]
  if (!head || !tail || first > last) return besideUnchangedText([start, end], before, after)

  const marked = earlier.slice(first, last + 1)
  const quote = before.slice(start, end)
  const isWhole = marked.every((token) => positions.has(token))
  const isOnlyCopy =
    isOnceIn(before, quote) && isOnceIn(after, quote) && marked.some(({ text }) => isWord(text))
  // Shared runs keep their order, so they miss words that changed places.
  if (!isWhole && isOnlyCopy) return [after.indexOf(quote), after.indexOf(quote) + quote.length]

  // An end that is gone gives way to whatever now stands between its nearest surviving neighbours.
  const survives = (token: LocatedToken): boolean => positions.has(token)
  const from = positions.get(head) ?? (positions.get(earlier.slice(0, first).findLast(survives)) ?? -1) + 1
  const to = positions.get(tail) ?? (positions.get(earlier.slice(last).find(survives)) ?? later.length) - 1
  const [newHead, newTail] = [later[from], later[to]]
  if (!newHead || !newTail || from > to) return undefined

  const keptStart = survives(head) ? newHead.start + start - head.start : newHead.start
  const keptEnd = survives(tail) ? newTail.end + end - tail.end : newTail.end
  if (keptStart >= 0 && after.slice(keptStart, keptEnd) === quote) return [keptStart, keptEnd]
  return [Math.max(keptStart, newHead.start), Math.min(keptEnd, newTail.end)]
}

function textsOf(tokens: readonly LocatedToken[]): string[] {
  return tokens.map(({ text }) => text)
}

function isOnceIn(text: string, part: string): boolean {
  return text.includes(part) && text.indexOf(part) === text.lastIndexOf(part)
}

/** White space has no tokens to go by, so all that is before it, or after it, must be as it was. */
function besideUnchangedText([start, end]: Offsets, before: string, after: string): Offsets | undefined {
  if (after.startsWith(before.slice(0, end))) return [start, end]
  const shift = after.length - before.length
  return after.endsWith(before.slice(start)) ? [start + shift, end + shift] : undefined
}
