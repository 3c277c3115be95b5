import { type Accessor, createEffect, createMemo, createSignal, on } from 'solid-js'
import { StetError } from '../../../core/errors.ts'
import type { Person } from '../../../core/marks/person.ts'
import type { Review } from '../../../core/marks/review.ts'
import { Reviewer } from '../../../core/marks/reviewer.ts'
import { type Step, UndoHistory } from '../../../core/marks/undo.ts'
import type { Ledger } from '../../../core/room/ledger.ts'
import { me } from '../../me.ts'
import { clearToast, showFailure, showToast } from '../../ui/toast.tsx'

/** Does things to the review as this device's person, and keeps what they did for undo. */
export interface Acting {
  /** Runs `action` now, or once the person has said their name. */
  asMe(action: (person: Person) => void): void
  /** With a `report`, says what was done and offers to undo it. */
  act(action: (reviewer: Reviewer) => Step | undefined, report?: string): void
  record(done: Step | undefined, report?: string): void
  /** What is waiting for a name. */
  readonly waiting: Accessor<((person: Person) => void) | undefined>
  stopWaiting(): void
  readonly history: Accessor<Pick<UndoHistory, 'nextUndo' | 'nextRedo'>>
  undo(): void
  redo(): void
}

export function createActing(review: Review, ledger: Accessor<Ledger>): Acting {
  const steps = new UndoHistory()
  const [history, historyChanged] = createSignal(steps, { equals: false })
  const [waiting, setWaiting] = createSignal<(person: Person) => void>()

  // Undo cannot take back a brief, and must not seem to.
  const lastBrief = createMemo(() => ledger().submissions.at(-1)?.brief)
  createEffect(on(lastBrief, () => [steps.clear(), historyChanged(steps)], { defer: true }))

  function travel(direction: 'undo' | 'redo'): void {
    const taken = steps[direction]()
    historyChanged(steps)
    if (taken) showToast({ text: `${direction === 'undo' ? 'Undid' : 'Redid'} your ${taken.label}.` })
  }

  function record(done: Step | undefined, report?: string): void {
    if (!done) return
    steps.record(done)
    historyChanged(steps)
    // An earlier toast's Undo would now take back the wrong step.
    if (report) showToast({ text: report, action: { label: 'Undo', run: () => travel('undo') } })
    else clearToast()
  }

  function asMe(action: (person: Person) => void): void {
    const person = me()
    if (person) action(person)
    else setWaiting(() => action)
  }

  function act(action: (reviewer: Reviewer) => Step | undefined, report?: string): void {
    asMe((person) => {
      try {
        record(action(new Reviewer(review, person)), report)
      } catch (error) {
        if (!(error instanceof StetError)) throw error
        showFailure(error)
      }
    })
  }

  return {
    asMe,
    act,
    record,
    waiting,
    stopWaiting: () => setWaiting(undefined),
    history,
    undo: () => travel('undo'),
    redo: () => travel('redo'),
  }
}
