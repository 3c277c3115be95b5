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
  /** A replacement that was typed and then turned off, for when it is turned on again. */
  setAside: z.string().optional(),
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
  /** Drops a draft that was posted as `record`. Its words stay stored until `settle` says that the record is safe. */
  retire(id: Id, record: Id): void
  settle(): void
  /** False while a draft is in memory only. */
  areSaved(): boolean
}

export function countDrafts(room: Id): number {
  return localKeys(roomKey(room, 'draft:')).length
}

/** What has been typed and not posted. `localStorage` is written before a keystroke returns, so a reload loses none. */
export function createDrafts(room: Id, hasRecord: (record: Id) => boolean): Drafts {
  const posted = roomKey(room, 'posted:')
  const unsettled: string[] = []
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
  // The last page closed before these were safe. Any that did not make it become drafts again.
  for (const key of localKeys(posted)) {
    const draft = hasRecord(key.slice(posted.length)) ? undefined : readLocal(key, Draft)
    if (draft && !drafts[draft.id]) write(draft.id, draft)
    writeLocal(key, undefined)
  }
  window.addEventListener('storage', ({ key }) => key?.startsWith(prefix) && load(key))
  return {
    get: (id) => drafts[id],
    all: () => Object.values(drafts).filter((draft) => draft !== undefined),
    put: (draft) => write(draft.id, Draft.parse(draft)),
    drop: (id) => write(id, undefined),
    retire(id, record) {
      if (writeLocal(`${posted}${record}`, drafts[id])) unsettled.push(`${posted}${record}`)
      write(id, undefined)
    },
    settle() {
      for (const key of unsettled.splice(0)) writeLocal(key, undefined)
    },
    areSaved: () => unsaved().length === 0,
  }
}
