import * as z from 'zod'
import { Side } from '../change/revision.ts'
import type { Lines, SourceText } from '../change/source-text.ts'
import { Hash } from '../hash.ts'
import { LIMITS } from '../limits.ts'
import { Text } from '../text.ts'

const LineNumber = z.int().positive()
const Column = z.int().nonnegative()

export const LinePair = z
  .tuple([LineNumber, LineNumber])
  .refine(([first, last]) => first <= last, 'The first line must not come after the last')
  .readonly()

export const ColumnPair = z.tuple([Column, Column]).readonly()

const ReviewAnchor = z.object({ scope: z.literal('review'), revision: Hash })

const FileAnchor = z.object({ scope: z.literal('file'), revision: Hash, path: Text })

const RangeAnchor = z.object({
  scope: z.literal('range'),
  revision: Hash,
  path: Text,
  side: Side,
  lines: LinePair,
  /** Null for whole lines. */
  columns: ColumnPair.nullable(),
  quote: Text,
})
export type RangeAnchor = z.infer<typeof RangeAnchor>

/** Where a mark was made. It is never rewritten: see `Placement` for where it is now. */
export const Anchor = z.discriminatedUnion('scope', [ReviewAnchor, FileAnchor, RangeAnchor])
export type Anchor = z.infer<typeof Anchor>

/** Lines of one side of a file. `columns` is null for whole lines. */
export const Range = z.object({ side: Side, lines: LinePair, columns: ColumnPair.nullable() }).readonly()
export type Range = z.infer<typeof Range>

/** Undefined when the range is not in the text. */
export function anchorRange(
  revision: Hash,
  path: string,
  range: Range,
  text: SourceText,
): RangeAnchor | undefined {
  const { side, lines, columns } = range
  const quote = text.quote(lines, columns)
  if (quote === undefined) return undefined
  // One spelling for whole lines, however they were selected, so that identical marks are seen as such.
  const isWhole = columns?.[0] === 0 && columns[1] === text.line(lines[1]).length
  return {
    scope: 'range',
    revision,
    path,
    side,
    lines,
    columns: isWhole ? null : columns,
    quote: quote.slice(0, LIMITS.charsPerAnchorQuote).toWellFormed(),
  }
}

/** `3`, or `3–5`. */
export function formatLines([first, last]: Lines): string {
  return first === last ? `${first}` : `${first}–${last}`
}

/** `line 3`, or `lines 3–5`. */
export function describeLines(lines: Lines): string {
  return `${lines[0] === lines[1] ? 'line' : 'lines'} ${formatLines(lines)}`
}
