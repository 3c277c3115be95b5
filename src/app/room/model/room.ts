import { type Accessor, createContext, createMemo, createSignal, type Setter, useContext } from 'solid-js'
import type { Scene } from '../../../core/anchors/placement.ts'
import type { Revision } from '../../../core/change/revision.ts'
import type { Hash } from '../../../core/hash.ts'
import type { Ledger } from '../../../core/room/ledger.ts'
import type { Replica } from '../../../sync/replica.ts'
import { type Acting, createActing } from './acting.ts'
import { Attention } from './attention.ts'
import { keepBookmark, readBookmark } from './bookmark.ts'
import { type Cards, createCards } from './cards.ts'
import { createFolding, type Folding } from './folding.ts'
import { createFollowing, type Following } from './following.ts'
import { createMarking, type Marking } from './marking.ts'
import { createNews, type News } from './news.ts'
import { createPeople, type People } from './people.ts'
import { createPlacedMarks, type PlacedMarks } from './placed-marks.ts'
import { createShownRevision } from './revisions.ts'
import { createSearch, type Search } from './search.ts'

/** The dialog that is open. A recorded brief is shown by its id. */
export type Sheet =
  | 'submit'
  | 'discard'
  | 'share'
  | 'people'
  | 'delete'
  | 'keys'
  | 'palette'
  | 'name'
  | { readonly brief: Hash }
export type Panel = 'files' | 'marks' | 'briefs' | 'search'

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
  readonly search: Search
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

export interface RoomSources extends Pick<Room, 'replica' | 'ledger'> {
  readonly first: Revision
}

export function createRoom({ replica, ledger, first }: RoomSources): Room {
  const { review, drafts, contents, presence } = replica
  const bookmark = readBookmark(replica.id, first.id)
  const attention = new Attention(bookmark.viewpoint)
  const onLeave = (): void => folding.refold()
  const [revision, showLatest] = createShownRevision({ replica, ledger, first, attention, onLeave })
  const known = createMemo(() => ledger().known, undefined, { equals: (a, b) => a.size === b.size })
  const isComplete = createMemo(() => replica.offlineCopy().state === 'complete')
  const scene = createMemo((): Scene => {
    // Marks that could not be placed for want of a text are tried again once all texts are here.
    isComplete()
    return { revision: revision(), known: known(), contents }
  })
  const acting = createActing(review, ledger)
  const marks = createPlacedMarks(review, ledger, scene)
  const people = createPeople(replica, ledger, revision)
  const folding = createFolding(bookmark.folding, (file) => file.generated ?? people.hasViewed(file))
  keepBookmark(replica.id, () => revision().id, attention, folding)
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
    folding,
    search: createSearch(revision, contents, attention),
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
