import { type Accessor, createMemo, createSignal } from 'solid-js'
import type { DiffView } from '../../../canvas/diff-view.ts'
import type { Space } from '../../../canvas/spaces.ts'
import type { Id } from '../../../core/id.ts'
import { HEADER_HEIGHT, type Slot } from '../files/geometry.ts'
import type { Card } from '../model/cards.ts'
import { isSameList } from '../model/equality.ts'
import { useRoom } from '../model/room.ts'
import { CARD_GAP, stackCards } from './stack.ts'

/** Until a card has been drawn. */
const USUAL_HEIGHT = 96
/** How far beyond the screen cards are drawn. */
const OVERSCAN = 500
const NO_SPACES: readonly Space[] = []

export interface MarginLayout {
  readonly drawn: Accessor<readonly Card[]>
  topOf(card: Id): number
  /** The bottom of the last card. */
  readonly height: Accessor<number>
  /** Inline only: the room that the text has to leave above its first line, and under other lines. */
  readonly lead: Accessor<number>
  readonly spaces: Accessor<readonly Space[]>
  measured(heights: ReadonlyArray<readonly [Id, number]>): void
}

/** Places a section's cards: beside their lines, or on a narrow screen in spaces between them. */
export function createMarginLayout(
  cards: Accessor<readonly Card[]>,
  { isInline, window }: Slot,
  ceiling: Accessor<number>,
  view: Accessor<DiffView | undefined> = () => undefined,
): MarginLayout {
  const { attention } = useRoom()
  const [heights, setHeights] = createSignal(new Map<Id, number>(), { equals: false })
  const heightOf = ({ id }: Card): number => heights().get(id) ?? USUAL_HEIGHT

  const lead = createMemo(() => {
    const unranged = isInline() ? cards().filter((card) => !card.placement()?.range) : []
    return unranged.reduce((sum, card) => sum + heightOf(card) + CARD_GAP, unranged.length > 0 ? CARD_GAP : 0)
  })
  const spaces = createMemo(() => {
    if (!isInline()) return NO_SPACES
    return cards().flatMap((card) => {
      const range = card.placement()?.range
      return range ? { range, height: heightOf(card) + 2 * CARD_GAP } : []
    })
  })

  const wantedBy = (card: Card): number => {
    const range = card.placement()?.range
    const text = view()
    if (!range || !text) return ceiling() + (isInline() ? CARD_GAP : 0)
    return (
      HEADER_HEIGHT + (isInline() ? lead() + text.bottomOf(range) + CARD_GAP : text.topOf(range) - CARD_GAP)
    )
  }
  const stacked = createMemo(() => {
    const ordered = cards()
      .map((card) => ({ card, wanted: wantedBy(card), height: heightOf(card) }))
      .sort((a, b) => a.wanted - b.wanted)
    const level = isInline() ? -1 : ordered.findIndex(({ card }) => card.id === attention.levelCard())
    const tops = stackCards(ordered, level, ceiling())
    return new Map(
      ordered.map(({ card, height }, index) => [card.id, { card, height, top: tops[index] ?? 0 }]),
    )
  })

  const drawn = createMemo(
    () => {
      const [from, to] = window()
      return [...stacked().values()]
        .filter(
          ({ card, top, height }) =>
            (top < to + OVERSCAN && top + height > from - OVERSCAN) || attention.isActive(card.id),
        )
        .map(({ card }) => card)
    },
    undefined,
    { equals: isSameList },
  )

  return {
    drawn,
    lead,
    spaces,
    topOf: (card) => stacked().get(card)?.top ?? 0,
    height: createMemo(() => [...stacked().values()].reduce((_, { top, height }) => top + height, 0)),
    measured(sizes) {
      for (const [id, height] of sizes) heights().set(id, height)
      setHeights(heights())
    },
  }
}
