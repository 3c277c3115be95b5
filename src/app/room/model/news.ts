import { fingerprint, StandardIrreducible64 } from 'lib0/hash/rabin'
import { encodeUtf8 } from 'lib0/string'
import { type Accessor, createEffect, createMemo, createSignal, onCleanup, untrack } from 'solid-js'
import { createStore, unwrap } from 'solid-js/store'
import type { Id } from '../../../core/id.ts'
import type { Thread } from '../../../core/marks/thread.ts'
import type { Replica } from '../../../sync/replica.ts'
import type { Attention } from './attention.ts'
import { createSubset } from './collections.ts'
import type { PlacedMark, PlacedMarks } from './placed-marks.ts'

/** Stands among the marks' ids, to tell a first visit from a visit to a room that had no marks. */
const VISITED = 'visited'

/** What others have added or changed since this person last looked. It is kept on the device. */
export interface News {
  readonly count: Accessor<number>
  isNew(mark: PlacedMark): boolean
  /** A card that has been on the screen keeps its sign for now, and has none on the next visit. */
  glimpse(mark: PlacedMark): void
  clear(): void
}

const signatures = new WeakMap<Thread, string>()

/** Not the digest, which is too slow to take of every mark as a room opens. */
function signatureOf(thread: Thread): string {
  const { verb, body, replacement, replies, reopenings } = thread.content
  const said = (): Uint8Array => encodeUtf8(JSON.stringify([verb, body, replacement, replies, reopenings]))
  const signature =
    signatures.get(thread) ?? String.fromCharCode(...fingerprint(StandardIrreducible64, said()))
  signatures.set(thread, signature)
  return signature
}

export function createNews(replica: Replica, marks: PlacedMarks, attention: Attention): News {
  const { review, database, link } = replica
  const [seen, setSeen] = createStore<Record<Id, string | undefined>>({})
  const [isLoaded, setLoaded] = createSignal(false)
  void database.seen().then((stored) => {
    setSeen({ ...Object.fromEntries(stored), ...unwrap(seen) })
    setLoaded(true)
  })

  const store = (sights: Array<[Id, string]>): void => void database.putSeen(sights).catch(() => {})
  function see(threads: Iterable<Thread>, ...more: Array<[Id, string]>): void {
    const sights = [...threads].map((thread): [Id, string] => [thread.id, signatureOf(thread)])
    const fresh = [...sights, ...more].filter(([id, signature]) => unwrap(seen)[id] !== signature)
    if (fresh.length === 0) return
    setSeen(Object.fromEntries(fresh))
    store(fresh)
  }
  const clear = (): void => see(review.threads.values(), [VISITED, ''])
  const hasVisited = createMemo(() => seen[VISITED] !== undefined)

  // To a newcomer everything is new, and saying so would tell them nothing.
  createEffect(() => isLoaded() && !hasVisited() && link.connection() !== 'connecting' && clear())

  // Whatever does not come from the hub is this person's own doing, here or in another tab.
  onCleanup(
    review.subscribe((changed, origin) => {
      if (origin !== link.provider) see([...changed].flatMap((id) => review.threads.get(id) ?? []))
    }),
  )

  createEffect(() => {
    const active = review.threads.get(attention.activeCard() ?? '')
    if (active) untrack(() => see([active]))
  })

  const isNew = ({ id, thread, standing }: PlacedMark): boolean =>
    hasVisited() && seen[id] !== signatureOf(thread()) && standing() !== 'removed'
  const unseen = createSubset(marks.all, isNew)
  return {
    count: createMemo(() => unseen().size),
    isNew,
    glimpse: (mark) => isNew(mark) && store([[mark.id, signatureOf(mark.thread())]]),
    clear,
  }
}
