import {
  type Accessor,
  batch,
  createEffect,
  createMemo,
  createSignal,
  mapArray,
  onCleanup,
  type Setter,
} from 'solid-js'
import type { Anchor } from '../../../core/anchors/anchor.ts'
import {
  comparePlacements,
  type Placement,
  place,
  placeAtOnce,
  type Scene,
} from '../../../core/anchors/placement.ts'
import type { Id } from '../../../core/id.ts'
import type { Unreadable } from '../../../core/marks/records.ts'
import type { Review } from '../../../core/marks/review.ts'
import { awaitsSubmit, stateOf } from '../../../core/marks/state.ts'
import type { Thread } from '../../../core/marks/thread.ts'
import type { Ledger } from '../../../core/room/ledger.ts'
import { type Verb, verbById } from '../../../core/verbs/pack.ts'
import { isSameJson, isSameList } from './equality.ts'

/** What a reader needs to know of a mark's state. `aside` has a verb that the room's pack lacks. */
export type Standing = 'pending' | 'note' | 'aside' | 'submitted' | 'resolved' | 'removed'

export interface Placed {
  readonly id: Id
  /** Undefined while the texts of another revision load. */
  readonly placement: Accessor<Placement | undefined>
}

export interface PlacedMark extends Placed {
  readonly thread: Accessor<Thread>
  readonly verb: Accessor<Verb | undefined>
  readonly standing: Accessor<Standing>
}

export interface PlacedMarks {
  /** In file and line order. */
  readonly all: Accessor<readonly PlacedMark[]>
  readonly pendingCount: Accessor<number>
  readonly unreadable: Accessor<readonly Unreadable[]>
}

export function createPlacement(anchor: Anchor, scene: Accessor<Scene>): Accessor<Placement | undefined> {
  const [followed, setFollowed] = createSignal<{ revision: string; placement: Placement }>()
  createEffect(() => {
    const current = scene()
    if (anchor.scope === 'review' || anchor.revision === current.revision.id) return
    // Without the texts, which can happen offline, the mark waits at the top of its file.
    const unplaced: Placement = { fit: 'lost', path: anchor.path, range: null }
    void place(anchor, current)
      .catch(() => unplaced)
      .then((placement) => scene() === current && setFollowed({ revision: current.revision.id, placement }))
  })
  const placement = (): Placement | undefined => {
    const { revision } = scene()
    return (
      placeAtOnce(anchor, revision) ??
      (followed()?.revision === revision.id ? followed()?.placement : undefined)
    )
  }
  return createMemo(placement, undefined, { equals: isSameJson })
}

function standingOf(thread: Thread, ledger: Ledger): Standing {
  const state = stateOf(thread, ledger)
  if (state === 'withdrawn') return thread.withdrawals[0]?.reason === 'resolved' ? 'resolved' : 'removed'
  if (state === 'submitted') return 'submitted'
  if (awaitsSubmit(thread, ledger)) return 'pending'
  return verbById(ledger.pack, thread.mark.verb) ? 'note' : 'aside'
}

const NOWHERE: Placement = { fit: 'lost', path: null, range: null }

/** Sorts by place. The sort is stable, so those in one place keep their order. */
export function inPlaceOrder<T extends Placed>(placed: readonly T[]): T[] {
  return placed
    .map((item) => ({ item, placement: item.placement() ?? NOWHERE }))
    .sort((a, b) => comparePlacements(a.placement, b.placement))
    .map(({ item }) => item)
}

/** The review as signals, one for each mark, so that a keystroke in one recomputes nothing for the others. */
export function createPlacedMarks(
  review: Review,
  ledger: Accessor<Ledger>,
  scene: Accessor<Scene>,
): PlacedMarks {
  const setters = new Map<Id, Setter<Thread>>()
  const oldestFirst = (): Id[] =>
    [...review.threads.values()].sort((a, b) => a.mark.createdAt - b.mark.createdAt).map(({ id }) => id)
  const [ids, setIds] = createSignal(oldestFirst())
  const [unreadable, setUnreadable] = createSignal(review.unreadable, { equals: isSameList })

  const marks = mapArray(ids, (id): PlacedMark[] => {
    const first = review.threads.get(id)
    if (!first) return []
    const [thread, setThread] = createSignal(first)
    setters.set(id, setThread)
    onCleanup(() => setters.delete(id))
    const anchor = createMemo(() => thread().mark.anchor, undefined, { equals: isSameJson })
    const placement = createMemo(() => createPlacement(anchor(), scene))
    const verb = createMemo(() => verbById(ledger().pack, thread().mark.verb))
    const standing = createMemo(() => standingOf(thread(), ledger()))
    return [{ id, thread, verb, standing, placement: () => placement()() }]
  })

  const stop = review.subscribe((changed) =>
    batch(() => {
      let hasNewMembers = false
      for (const id of changed) {
        const thread = review.threads.get(id)
        if (thread) setters.get(id)?.(thread)
        hasNewMembers ||= setters.has(id) !== (thread !== undefined)
      }
      if (hasNewMembers) setIds(oldestFirst())
      setUnreadable(review.unreadable)
    }),
  )
  onCleanup(stop)

  const all = createMemo(() => inPlaceOrder(marks().flat()))
  const pendingCount = createMemo(() => all().filter((mark) => mark.standing() === 'pending').length)
  return { all, pendingCount, unreadable }
}
