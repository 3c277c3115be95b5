import { type Accessor, createMemo, mapArray, untrack } from 'solid-js'
import type { Scene } from '../../../core/anchors/placement.ts'
import { fileAt } from '../../../core/change/revision.ts'
import type { Drafts, MarkDraft } from '../../../sync/drafts.ts'
import type { Attention } from './attention.ts'
import {
  createPlacement,
  inPlaceOrder,
  type Placed,
  type PlacedMark,
  type PlacedMarks,
} from './placed-marks.ts'

export interface PlacedDraft extends Placed {
  readonly draft: MarkDraft
}

/** What stands in the margin: a mark, or one that is being written. */
export type Card = PlacedMark | PlacedDraft

export interface Cards {
  readonly drafts: Accessor<readonly PlacedDraft[]>
  /** In the order of the page. */
  readonly all: Accessor<readonly Card[]>
  /** Null gives the review's own cards, and those whose file has left the change. */
  inFile(path: string | null): readonly Card[]
}

export function createCards(
  marks: PlacedMarks,
  drafts: Drafts,
  attention: Attention,
  scene: Accessor<Scene>,
): Cards {
  const markDrafts = createMemo(() => drafts.all().filter((draft) => draft.kind === 'mark'))
  const placedDrafts = createMemo(
    mapArray(markDrafts, (draft) => ({
      id: draft.id,
      draft,
      placement: createPlacement(
        untrack(() => draft.anchor),
        scene,
      ),
    })),
  )
  // A card stays while someone here types in it, even if someone else removes its mark.
  const isShown = (mark: PlacedMark): boolean =>
    mark.standing() !== 'removed' || attention.editing() === mark.id || drafts.get(mark.id) !== undefined
  const all = createMemo(() => inPlaceOrder<Card>([...marks.all().filter(isShown), ...placedDrafts()]))
  const byFile = createMemo(() => {
    const files = new Map<string | null, Card[]>()
    for (const card of all()) {
      const path = card.placement()?.path
      if (path === undefined) continue
      const home = path !== null && fileAt(scene().revision, path) ? path : null
      const cards = files.get(home) ?? []
      cards.push(card)
      files.set(home, cards)
    }
    return files
  })
  return { drafts: placedDrafts, all, inFile: (path) => byFile().get(path) ?? [] }
}
