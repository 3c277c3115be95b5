import { type Accessor, createContext, createMemo, createSignal, type Setter, useContext } from 'solid-js'
import type { Scene } from '../../../core/anchors/placement.ts'
import { fileAt, type Revision } from '../../../core/change/revision.ts'
import type { Hash } from '../../../core/hash.ts'
import type { Ledger } from '../../../core/room/ledger.ts'
import type { Replica } from '../../../sync/replica.ts'
import { type Acting, createActing } from './acting.ts'
import { Attention } from './attention.ts'
import { type Cards, createCards } from './cards.ts'
import { createFolding, type Folding } from './folding.ts'
import { createFollowing, type Following } from './following.ts'
import { createMarking, type Marking } from './marking.ts'
import { createNews, type News } from './news.ts'
import { createPeople, type People } from './people.ts'
import { createPlacedMarks, type PlacedMarks } from './placed-marks.ts'

/** The dialog that is open. A recorded brief is shown by its id. */
export type Sheet =
  'submit' | 'discard' | 'share' | 'people' | 'delete' | 'keys' | 'name' | { readonly brief: Hash }
export type Panel = 'files' | 'marks' | 'briefs'

/** All that the room's screens share. */
export interface Room {
  readonly replica: Replica
  readonly canWrite: boolean
  readonly ledger: Accessor<Ledger>
  /** The revision on the screen, which stays until the reader moves on to a newer one. */
  readonly revision: Accessor<Revision>
  readonly showLatest: () => void
  readonly scene: Accessor<Scene>
  readonly marks: PlacedMarks
  readonly news: News
  readonly people: People
  readonly following: Following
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
  const { review, drafts, contents, presence } = replica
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
  const people = createPeople(replica, ledger, revision)
  const isViewed = (path: string): boolean => {
    const file = fileAt(revision(), path)
    return file !== undefined && people.hasViewed(file)
  }
  const [sheet, openSheet] = createSignal<Sheet>()
  const [panel, showPanel] = createSignal<Panel>('files')
  const [isDrawerOpen, setDrawerOpen] = createSignal(false)
  return {
    replica,
    canWrite: replica.role !== 'viewer',
    ledger,
    revision,
    showLatest,
    scene,
    marks,
    news: createNews(replica, marks, attention),
    people,
    following: createFollowing({ presence, people, attention, ledger, revision, showLatest }),
    cards: createCards(marks, drafts, attention, scene),
    attention,
    folding: createFolding(isViewed),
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
