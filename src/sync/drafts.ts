import { createSignal } from 'solid-js'
import { createStore, reconcile } from 'solid-js/store'
import * as z from 'zod'
import { Anchor } from '../core/anchors/anchor.ts'
import { Id } from '../core/id.ts'
import { localKeys, readLocal, roomKey, writeLocal } from './local.ts'

const MarkDraft = z.object({
  kind: z.literal('mark'),
  id: Id,
  anchor: Anchor,
  verb: z.string(),
  body: z.string(),
  replacement: z.string().nullable(),
})
export type MarkDraft = z.infer<typeof MarkDraft>

/** A thread has one reply box, so its draft has the id of its mark. */
const ReplyDraft = z.object({ kind: z.literal('reply'), id: Id, body: z.string() })
export type ReplyDraft = z.infer<typeof ReplyDraft>

export const Draft = z.discriminatedUnion('kind', [MarkDraft, ReplyDraft])
export type Draft = z.infer<typeof Draft>

export interface Drafts {
  get(id: Id): Draft | undefined
  all(): Draft[]
  put(draft: Draft): void
  drop(id: Id): void
  /** False while a draft is in memory only. */
  areSaved(): boolean
}

export function countDrafts(room: Id): number {
  return localKeys(roomKey(room, 'draft:')).length
}

/** What has been typed and not posted. `localStorage` is written before a keystroke returns, so a reload loses none. */
export function createDrafts(room: Id): Drafts {
  const prefix = roomKey(room, 'draft:')
  const [drafts, setDrafts] = createStore<Record<Id, Draft | undefined>>({})
  const [unsaved, setUnsaved] = createSignal<readonly Id[]>([])
  const show = (id: Id, draft: Draft | undefined): void => setDrafts(id, draft && reconcile(draft))
  const load = (key: string): void => show(key.slice(prefix.length), readLocal(key, Draft))
  const write = (id: Id, draft: Draft | undefined): void => {
    const isSaved = writeLocal(`${prefix}${id}`, draft) || !draft
    setUnsaved((ids) => [...ids.filter((other) => other !== id), ...(isSaved ? [] : [id])])
    show(id, draft)
  }

  for (const key of localKeys(prefix)) load(key)
  window.addEventListener('storage', ({ key }) => key?.startsWith(prefix) && load(key))
  return {
    get: (id) => drafts[id],
    all: () => Object.values(drafts).filter((draft) => draft !== undefined),
    put: (draft) => write(draft.id, Draft.parse(draft)),
    drop: (id) => write(id, undefined),
    areSaved: () => unsaved().length === 0,
  }
}
