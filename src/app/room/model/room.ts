import { type Accessor, createContext, createMemo, createSignal, type Setter, useContext } from 'solid-js'
import type { Scene } from '../../../core/anchors/placement.ts'
import type { Revision } from '../../../core/change/revision.ts'
import type { Hash } from '../../../core/hash.ts'
import type { Ledger } from '../../../core/room/ledger.ts'
import type { Replica } from '../../../sync/replica.ts'
import { type Acting, createActing } from './acting.ts'
import { Attention } from './attention.ts'
import { type Cards, createCards } from './cards.ts'
import { createFolding, type Folding } from './folding.ts'
import { createMarking, type Marking } from './marking.ts'
import { createPlacedMarks, type PlacedMarks } from './placed-marks.ts'

/** The dialog that is open. A recorded brief is shown by its id. */
export type Sheet = 'submit' | 'discard' | 'share' | 'keys' | 'name' | { readonly brief: Hash }
export type Panel = 'files' | 'marks' | 'briefs'

/** All that the room's screens share. */
export interface Room {
  readonly replica: Replica
  readonly canWrite: boolean
  readonly ledger: Accessor<Ledger>
  /** The revision on the screen, which stays until the reader moves on to a newer one. */
  readonly revision: Accessor<Revision>
  readonly showLatest: () => void
  readonly marks: PlacedMarks
  readonly cards: Cards
  readonly attention: Attention
  readonly folding: Folding
  readonly acting: Acting
  readonly marking: Marking
  readonly sheet: Accessor<Sheet | undefined>
  readonly openSheet: Setter<Sheet | undefined>
  readonly panel: Accessor<Panel>
  readonly showPanel: Setter<Panel>
  /** On a narrow screen the sidebar is a drawer. */
  readonly isDrawerOpen: Accessor<boolean>
  readonly setDrawerOpen: Setter<boolean>
}

export type RoomSources = Pick<Room, 'replica' | 'ledger' | 'revision' | 'showLatest'>

export function createRoom({ replica, ledger, revision, showLatest }: RoomSources): Room {
  const { review, drafts, contents } = replica
  const known = createMemo(() => ledger().known, undefined, { equals: (a, b) => a.size === b.size })
  const isComplete = createMemo(() => replica.offlineCopy().state === 'complete')
  const scene = createMemo((): Scene => {
    // Marks that could not be placed for want of a text are tried again once all texts are here.
    isComplete()
    return { revision: revision(), known: known(), contents }
  })
  const attention = new Attention()
  const acting = createActing(review)
  const marks = createPlacedMarks(review, ledger, scene)
  const [sheet, openSheet] = createSignal<Sheet>()
  const [panel, showPanel] = createSignal<Panel>('files')
  const [isDrawerOpen, setDrawerOpen] = createSignal(false)
  return {
    replica,
    canWrite: replica.pass.role !== 'viewer',
    ledger,
    revision,
    showLatest,
    marks,
    cards: createCards(marks, drafts, attention, scene),
    attention,
    folding: createFolding(),
    acting,
    marking: createMarking({ ledger, revision, drafts, attention, acting }),
    sheet,
    openSheet,
    panel,
    showPanel,
    isDrawerOpen,
    setDrawerOpen,
  }
}

export const RoomContext = createContext<Room>()

export function useRoom(): Room {
  const room = useContext(RoomContext)
  if (!room) throw new Error('This component belongs inside a room.')
  return room
}
