export const CARD_GAP = 8

export interface Stackable {
  /** Where its top would be level with its line. */
  readonly wanted: number
  readonly height: number
}

/**
 * Tops for cards that are in the order of their lines, each as near to its line as the others allow. The `level` one
 * gets its wish, with those before it moving up, as far as there is room above them.
 */
export function stackCards(cards: readonly Stackable[], level: number, ceiling: number): number[] {
  const tops = cards.map(({ wanted }) => wanted)
  let limit = cards[level]?.wanted ?? Number.POSITIVE_INFINITY
  for (let index = level - 1; index >= 0; index--) {
    limit = Math.min(tops[index] ?? 0, limit - CARD_GAP - (cards[index]?.height ?? 0))
    tops[index] = limit
  }
  let floor = ceiling
  return cards.map(({ height }, index) => {
    const top = Math.max(tops[index] ?? 0, floor)
    floor = top + height + CARD_GAP
    return top
  })
}
