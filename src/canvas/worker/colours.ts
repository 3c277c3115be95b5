import { countWhile } from '../../core/order.ts'

/** The syntax colours. Each is the class `token-NAME`. */
export const COLOURS = [
  'keyword',
  'string',
  'literal',
  'comment',
  'type',
  'function',
  'strong',
  'emphasis',
] as const
export type Colour = (typeof COLOURS)[number]

/** A text's coloured stretches, in order. `colours` are indexes into `COLOURS`. */
export interface Tokens {
  readonly starts: Uint32Array
  readonly ends: Uint32Array
  readonly colours: Uint8Array
}

/** The tokens that touch `[from, to)`, cut to it. */
export function* tokensIn(
  { starts, ends, colours }: Tokens,
  from: number,
  to: number,
): Generator<[from: number, to: number, colour: Colour | undefined]> {
  for (let index = countWhile(ends, (end) => end <= from); (starts[index] ?? to) < to; index++)
    yield [Math.max(starts[index] ?? 0, from), Math.min(ends[index] ?? 0, to), COLOURS[colours[index] ?? 0]]
}
