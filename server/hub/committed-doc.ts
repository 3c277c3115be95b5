import * as Y from 'yjs'
import { StetError } from '../../src/core/errors.ts'
import { LIMITS, megabytes } from '../../src/core/limits.ts'
import { captureUpdate, dropParked } from '../../src/core/room/updates.ts'
import { applyUpdates, loadDoc } from '../rooms/documents.ts'
import type { Log, Store } from '../store/store.ts'

/** A log is merged into one update when it has this many. */
const COMPACT_AT = 2000

export interface Offer {
  readonly peer: unknown
  readonly update: Uint8Array
}

export interface Outcome<T extends Offer> {
  /** All that the offers added, as one update. It is on disk. */
  readonly news: Uint8Array | undefined
  /** Offers that Yjs cannot apply. Nothing that their senders offered was kept. */
  readonly unreadable: readonly T[]
  /** Offers that build on something the hub lacks. The part that does was not kept. */
  readonly incomplete: readonly T[]
}

function applyTogether<T extends Offer>(doc: Y.Doc, offers: readonly T[]): Omit<Outcome<T>, 'unreadable'> {
  const incomplete: T[] = []
  const news = captureUpdate(doc, () => {
    for (const offer of offers) {
      Y.applyUpdate(doc, offer.update)
      if (dropParked(doc)) incomplete.push(offer)
    }
  })
  return { news, incomplete }
}

function tooLarge(): StetError {
  const cause = `The review is over ${megabytes(LIMITS.bytesPerReview)}, so the hub takes no more of it.`
  return new StetError(cause, 'Export the room to keep your marks.', 'limit')
}

function fails(doc: Y.Doc, offer: Offer): boolean {
  try {
    applyTogether(doc, [offer])
    return false
  } catch {
    return true
  }
}

/** A document that holds only what its log holds, whenever no call on it is under way. Calls must not overlap. */
export class CommittedDoc {
  readonly #store: Store
  readonly #log: Log
  /** Undefined until it is loaded, and after it took in something that was not committed. */
  #doc: Y.Doc | undefined
  /** How far peers have been told of the log. */
  #position: number | undefined
  #length = 0
  /** The size of the log, which is never less than that of the document. */
  #bytes = 0

  constructor(store: Store, log: Log) {
    this.#store = store
    this.#log = log
  }

  async read(): Promise<Y.Doc> {
    if (this.#doc) return this.#doc
    const { doc, position, length, bytes } = await loadDoc(this.#store, this.#log)
    this.#position ??= position
    this.#length = length
    this.#bytes = bytes
    this.#doc = doc
    return doc
  }

  /** What other writers have appended since the last call, as one update. */
  async follow(): Promise<Uint8Array | undefined> {
    const doc = await this.read()
    const { updates, position } = await this.#store.read(this.#log, this.#position ?? 0)
    if (updates.length === 0) return undefined
    applyUpdates(doc, updates)
    this.#position = position
    this.#length += updates.length
    const news = Y.mergeUpdates(updates)
    this.#bytes += news.length
    return news
  }

  /** Applies first, because only applying shows whether an update is sound, and then logs. */
  async commit<T extends Offer>(offers: readonly T[]): Promise<Outcome<T>> {
    const outcome = await this.#apply(offers)
    if (!outcome.news) return outcome
    try {
      this.#bytes += outcome.news.length
      if (this.#bytes > LIMITS.bytesPerReview) this.#bytes = Y.encodeStateAsUpdate(await this.read()).length
      if (this.#bytes > LIMITS.bytesPerReview) throw tooLarge()
      const position = await this.#store.append(this.#log, outcome.news)
      // After a gap, `follow` has yet to read what another process appended in between.
      if (position - 1 === this.#position) this.#position = position
      this.#length++
      return outcome
    } catch (error) {
      this.#doc = undefined
      throw error
    }
  }

  async compactIfLong(): Promise<void> {
    if (this.#length < COMPACT_AT || !this.#doc || !this.#position) return
    this.#length = 1
    await this.#store.compact(this.#log, this.#position, Y.encodeStateAsUpdate(this.#doc))
  }

  async #apply<T extends Offer>(offers: readonly T[]): Promise<Outcome<T>> {
    const doc = await this.read()
    try {
      return { ...applyTogether(doc, offers), unreadable: [] }
    } catch (error) {
      // A throw leaves the document half changed. Find the cause on a scratch copy, and start again without its sender.
      this.#doc = undefined
      const scratch = await loadDoc(this.#store, this.#log)
      const culprit = offers.find((offer) => fails(scratch.doc, offer))
      if (!culprit) throw error
      const rest = await this.#apply(offers.filter(({ peer }) => peer !== culprit.peer))
      return { ...rest, unreadable: [culprit, ...rest.unreadable] }
    }
  }
}
