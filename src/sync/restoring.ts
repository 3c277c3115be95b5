import { type Accessor, createEffect, createMemo, createSignal, on } from 'solid-js'
import { messageOf } from '../core/errors.ts'
import type { Packing } from './archives.ts'
import type { HubClient, Restored } from './hub-client.ts'
import type { LedgerCopy } from './ledger-copy.ts'

export type Restoring =
  | { readonly state: 'running' }
  | { readonly state: 'done'; readonly restored: Restored }
  | { readonly state: 'failed'; readonly reason: string }

interface Sources {
  readonly hub: HubClient
  readonly history: LedgerCopy
  readonly packing: Packing
  /** Only the owner has one. */
  readonly deed: Accessor<string | undefined>
}

/** Gives the hub back the history that it has lost, or the whole room. The hub checks all of it by hash. */
export function restoreLosses({ hub, history, packing, deed }: Sources): Accessor<Restoring | undefined> {
  const [restoring, setRestoring] = createSignal<Restoring>()
  /** Changes only when there is something else to try, so that what cannot be restored is not sent in a loop. */
  const task = createMemo(() => {
    const connection = history.link.connection()
    return connection === 'lost' ? connection : connection === 'online' && JSON.stringify(history.loss())
  })

  async function restore(isWhole: boolean): Promise<void> {
    const ledger = history.ledger()
    if (!ledger || !deed()) return
    setRestoring({ state: 'running' })
    const { packRoom } = await import('./archives.ts')
    const { bytes } = await packRoom(packing, ledger, {
      part: isWhole ? ledger : history.loss(),
      deed: deed(),
    })
    setRestoring({ state: 'done', restored: await hub.restore(bytes) })
  }

  createEffect(
    on(task, (wanted) => {
      if (!wanted) return
      restore(wanted === 'lost').catch((error: unknown) =>
        setRestoring({ state: 'failed', reason: messageOf(error) }),
      )
    }),
  )
  return restoring
}
