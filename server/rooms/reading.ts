import type { Scene } from '../../src/core/anchors/placement.ts'
import type { Id } from '../../src/core/id.ts'
import type { Review } from '../../src/core/marks/review.ts'
import type { Ledger } from '../../src/core/room/ledger.ts'
import type { Store } from '../store/store.ts'
import { contentsOf, loadLedger, loadReview } from './documents.ts'

/** A room as the store has it at one moment, in its latest revision. */
export interface Reading extends Scene {
  readonly ledger: Ledger
  readonly review: Review
}

export async function readRoom(store: Store, room: Id): Promise<Reading> {
  // The ledger goes first: the review read after it is then no older than any submission in it.
  const ledger = await loadLedger(store, room)
  const review = await loadReview(store, room)
  const contents = contentsOf(store, room)
  return {
    ledger,
    review,
    contents,
    known: ledger.known,
    revision: await contents.revision(ledger.latest.id),
  }
}
