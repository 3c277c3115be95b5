import { type Accessor, createEffect, createSignal, on, onCleanup } from 'solid-js'
import type { RoomContents } from '../core/change/contents.ts'
import { blobsOf } from '../core/change/revision.ts'
import type { Hash } from '../core/hash.ts'
import type { Ledger } from '../core/room/ledger.ts'
import type { BlobCache } from './blob-cache.ts'
import { isUnreachable } from './hub-client.ts'

/** Leaves some of the browser's six connections for what the reader is waiting to see. */
const PARALLEL_FETCHES = 3

export interface OfflineCopy {
  /** `paused` waits for the hub. `failed` means that the browser would not store more. */
  readonly state: 'copying' | 'complete' | 'paused' | 'failed'
  readonly kept: number
  readonly total: number
}

interface Sources {
  readonly ledger: Accessor<Ledger | undefined>
  readonly isOnline: Accessor<boolean>
  readonly blobs: BlobCache
  readonly contents: RoomContents
}

/** Every blob of a room, the latest revision's first. An offline mark may point at any revision. */
export async function listBlobs(ledger: Ledger, contents: RoomContents): Promise<Set<Hash>> {
  const revisions = await Promise.all([...ledger.known].reverse().map((id) => contents.revision(id)))
  return new Set([...revisions.flatMap(blobsOf), ...ledger.submissions.map(({ brief }) => brief)])
}

/** Copies the whole room to this device in the background, and again whenever it grows. */
export function keepOfflineCopy({ ledger, isOnline, blobs, contents }: Sources): Accessor<OfflineCopy> {
  const [progress, setProgress] = createSignal<OfflineCopy>({ state: 'copying', kept: 0, total: 0 })

  async function copy(room: Ledger, signal: AbortSignal): Promise<void> {
    const [wanted, kept] = await Promise.all([listBlobs(room, contents), blobs.keptIds()])
    const missing = [...wanted].filter((id) => !kept.has(id))
    let left = missing.length
    const report = (): void => {
      const state = left === 0 ? 'complete' : 'copying'
      if (!signal.aborted) setProgress({ state, kept: wanted.size - left, total: wanted.size })
    }
    report()
    const queue = missing.values()
    const work = async (): Promise<void> => {
      for (const id of queue) {
        if (signal.aborted) return
        await blobs.keep(id)
        left--
        report()
      }
    }
    await Promise.all(Array.from({ length: PARALLEL_FETCHES }, work))
  }

  createEffect(
    on([ledger, isOnline], ([room]) => {
      if (!room) return
      const run = new AbortController()
      onCleanup(() => run.abort())
      copy(room, run.signal).catch((error: unknown) => {
        if (!run.signal.aborted)
          setProgress((last) => ({ ...last, state: isUnreachable(error) ? 'paused' : 'failed' }))
        run.abort()
      })
    }),
  )
  return progress
}
