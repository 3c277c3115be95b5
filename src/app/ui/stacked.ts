import { type Accessor, createMemo } from 'solid-js'
import { countWhile } from '../../core/order.ts'

/** Where each of some stacked boxes starts, and then where the last one ends. */
export function startsOf(heights: readonly number[]): number[] {
  const starts = [0]
  for (const [index, height] of heights.entries()) starts.push((starts[index] ?? 0) + height)
  return starts
}

/** The box at a height, or the nearest one. */
export function indexAt(starts: readonly number[], height: number): number {
  return Math.max(
    Math.min(
      countWhile(starts, (start) => start <= height),
      starts.length - 1,
    ) - 1,
    0,
  )
}

/** The indexes of the boxes between two heights. */
export function createIndexesBetween(
  starts: Accessor<readonly number[]>,
  top: Accessor<number>,
  bottom: Accessor<number>,
): Accessor<number[]> {
  const first = createMemo(() => indexAt(starts(), top()))
  const count = createMemo(() => Math.min(indexAt(starts(), bottom()) + 1, starts().length - 1) - first())
  return createMemo(() => Array.from({ length: count() }, (_, index) => first() + index))
}
