import { createEffect, on, onCleanup } from 'solid-js'
import * as z from 'zod'
import { Range } from '../../../core/anchors/anchor.ts'
import type { Hash } from '../../../core/hash.ts'
import type { Id } from '../../../core/id.ts'
import { readLocal, roomKey, writeLocal } from '../../../sync/local.ts'
import { storedSummary } from '../../../sync/summary.ts'
import type { Attention } from './attention.ts'
import { type Folding, FoldingState } from './folding.ts'

const SAVE_AFTER_MS = 400

const Bookmark = z.object({
  revision: z.string(),
  viewpoint: z.object({ path: z.string().nullable(), range: Range.nullable(), offset: z.number() }),
  folding: FoldingState,
})
type Bookmark = z.infer<typeof Bookmark>

/** Where the reader left off. In another revision only the file still means something. */
export function readBookmark(room: Id, revision: Hash): Bookmark {
  const stored = readLocal(roomKey(room, 'bookmark'), Bookmark)
  if (stored?.revision === revision) return stored
  return {
    revision,
    viewpoint: { path: stored?.viewpoint.path ?? null, range: null, offset: 0 },
    folding: {},
  }
}

export function keepBookmark(room: Id, revision: () => Hash, attention: Attention, folding: Folding): void {
  const save = (): void => {
    const bookmark: Bookmark = {
      revision: revision(),
      viewpoint: attention.viewpoint(),
      folding: folding.state(),
    }
    // A room that was removed from this device must leave nothing behind.
    if (storedSummary(room)) writeLocal(roomKey(room, 'bookmark'), bookmark)
  }
  createEffect(
    on(attention.viewpoint, () => {
      const timer = setTimeout(save, SAVE_AFTER_MS)
      onCleanup(() => clearTimeout(timer))
    }),
  )
  window.addEventListener('pagehide', save)
  onCleanup(() => window.removeEventListener('pagehide', save))
}
