import { batch } from 'solid-js'
import { type FileChange, fileAt } from '../../../core/change/revision.ts'
import { compareText } from '../../../core/order.ts'
import { showToast } from '../../ui/toast.tsx'
import type { Placed } from './placed-marks.ts'
import type { Room } from './room.ts'

export function goToFile({ attention, setDrawerOpen }: Room, path: string | null): void {
  setDrawerOpen(false)
  attention.goTo({ path, caret: 'first' })
}

/** Scrolls to a card's lines, unfolding them if need be, and gives the card the keyboard. */
export function goToCard({ attention, revision, setDrawerOpen }: Room, card: Placed): void {
  const { path = null, range } = card.placement() ?? {}
  batch(() => {
    setDrawerOpen(false)
    attention.goTo({ path: path !== null && fileAt(revision(), path) ? path : null, range })
    attention.bringForward(card.id)
    attention.giveFocusTo(card.id)
  })
}

export function stepFile(room: Room, by: 1 | -1): void {
  const { files } = room.revision()
  const index = files.findIndex(({ path }) => path === room.attention.file()) + by
  if (index < files.length) goToFile(room, files[index]?.path ?? null)
}

/** From the active card, or else from the file in view. It wraps around at either end. */
export function stepCard(room: Room, by: 1 | -1): void {
  const cards = room.cards.all()
  const active = cards.findIndex(({ id }) => room.attention.isActive(id))
  const here = room.attention.file() ?? ''
  const firstAhead = cards.findIndex((card) => compareText(card.placement()?.path ?? '', here) >= 0)
  const index = active === -1 ? Math.max(firstAhead, 0) + Math.min(by, 0) : active + by
  const card = cards.at(index % cards.length)
  if (card) goToCard(room, card)
}

export function goToNews(room: Room): void {
  const [first] = room.news.marks()
  if (first) goToCard(room, first)
  else showToast({ text: 'Nothing is new since you last looked.' })
}

/** A viewed file folds away, so that the next one comes up. */
export function toggleViewed({ people, folding, attention }: Room, file: FileChange): void {
  const isViewed = !people.hasViewed(file)
  if (isViewed && attention.file() === file.path) attention.goTo({ path: file.path, align: 'nearest' })
  people.setViewed(file, isViewed)
  folding.setCollapsed(file.path, isViewed)
}
