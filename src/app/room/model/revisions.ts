import { type Accessor, batch, createEffect, createSignal, on } from 'solid-js'
import { place } from '../../../core/anchors/placement.ts'
import type { Revision } from '../../../core/change/revision.ts'
import type { Ledger } from '../../../core/room/ledger.ts'
import type { Replica } from '../../../sync/replica.ts'
import { showFailure } from '../../ui/toast.tsx'
import type { Attention, Viewpoint } from './attention.ts'

interface Parts {
  readonly replica: Replica
  readonly ledger: Accessor<Ledger>
  readonly first: Revision
  readonly attention: Attention
  /** Hears that line numbers are about to change their meaning. */
  readonly onLeave: () => void
}

/** The revision on the screen, and the way to move on to the latest without losing the reader's place. */
export function createShownRevision({
  replica,
  ledger,
  first,
  attention,
  onLeave,
}: Parts): [Accessor<Revision>, () => void] {
  const { contents, history } = replica
  const [revision, setRevision] = createSignal(first)

  async function carryOver(viewpoint: Viewpoint, next: Revision): Promise<Viewpoint> {
    const { path, range } = viewpoint
    if (path === null || !range) return viewpoint
    const anchor = { scope: 'range' as const, revision: revision().id, path, ...range, quote: '' }
    const placed = await place(anchor, { revision: next, known: ledger().known, contents }).catch(
      () => undefined,
    )
    // A line that is gone leaves its number as the best guess.
    return placed?.range ? { ...viewpoint, path: placed.path, range: placed.range } : viewpoint
  }

  async function moveOn(): Promise<void> {
    const next = await contents.revision(ledger().latest.id)
    if (next.id === revision().id) return
    const viewpoint = await carryOver(attention.viewpoint(), next)
    if (next.id !== ledger().latest.id) return
    batch(() => {
      onLeave()
      attention.setViewpoint(viewpoint)
      setRevision(next)
    })
  }
  const showLatest = (): void => void moveOn().catch(showFailure)

  // The hub's first word replaces what this device remembered. After that, the reader decides when to move on.
  let hasHeardFromHub = false
  createEffect(
    on(history.link.connection, (connection) => {
      if (!hasHeardFromHub && connection === 'online') showLatest()
      hasHeardFromHub ||= connection !== 'connecting'
    }),
  )
  return [revision, showLatest]
}
