import type { Line } from './lines.ts'

/** A longer line has enough words to be known by them. */
const LONGEST = 40

/** From 0 to 1, by pairs of letters. It knows a short line again after a typo was put right. */
export function spellingLikeness(earlier: Line, later: Line): number {
  if (Math.max(earlier.text.length, later.text.length) > LONGEST) return 0
  const [a, b] = [bigramsOf(earlier.text), bigramsOf(later.text)]
  const shared = [...a].filter((bigram) => b.has(bigram)).length
  return (2 * shared) / (a.size + b.size)
}

function bigramsOf(text: string): Set<string> {
  return new Set(
    Array.from({ length: text.length + 1 }, (_, end) => text.slice(Math.max(end - 1, 0), end + 1)),
  )
}
