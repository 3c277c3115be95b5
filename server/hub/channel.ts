import * as Y from 'yjs'
import { messageOf } from '../../src/core/errors.ts'
import { CLOSE } from '../../src/core/room/protocol.ts'
import type { CommittedDoc } from './committed-doc.ts'
import { decodeMessage, frames, type Message } from './messages.ts'
import type { Peer } from './peer.ts'
import { Presence } from './presence.ts'
import type { Ticker } from './ticker.ts'

/** How long a client whose updates could not be stored waits to be asked for them again. */
const RETRY_MS = 2000

/** What a message counts for against its sender's share of the hub, in milliseconds. Some make it encode a lot. */
function costOf({ type }: Message, bytes: number): number {
  if (type === 'state-vector') return 250
  return type === 'presence-query' ? 50 : 0.25 + bytes / 32_000
}

interface Write {
  readonly peer: Peer
  readonly update: Uint8Array
  readonly isBacklog: boolean
}

/** All that arrived since the last tick. */
class Batch {
  readonly writes: Write[] = []
  /** Peers to send the hub's state vector to, which asks for their backlog. */
  readonly toAsk = new Set<Peer>()
  readonly stateVectors = new Map<Peer, Uint8Array>()
  readonly receipts = new Map<Peer, number>()
  storeChanged = false
}

/**
 * Syncs one document among its peers. Work happens in batches, one at a time, and each batch commits before it sends
 * anything. So no peer, not even one that is just joining, ever sees an update that a crash could take back.
 */
export class Channel {
  readonly peers = new Set<Peer>()
  readonly #doc: CommittedDoc
  readonly #ticker: Ticker
  readonly #onError: (error: unknown) => void
  readonly #presence = new Presence<Peer>()
  #batch: Batch | undefined
  #working: Promise<void> | undefined

  constructor(doc: CommittedDoc, ticker: Ticker, onError: (error: unknown) => void) {
    this.#doc = doc
    this.#ticker = ticker
    this.#onError = onError
  }

  join(peer: Peer): void {
    this.peers.add(peer)
    this.#next().toAsk.add(peer)
    peer.send(frames.presence(this.#presence.everyone()))
  }

  leave(peer: Peer): void {
    this.peers.delete(peer)
    this.#presence.leave(peer)
    if (this.#presence.hasChanges) this.#next()
  }

  receive(peer: Peer, frame: Uint8Array): void {
    if (!peer.isOpen) return
    try {
      const message = decodeMessage(frame)
      peer.charge(costOf(message, frame.length))
      this.#take(peer, message)
    } catch {
      peer.close(CLOSE.unreadable, 'The hub could not read a message.')
    }
  }

  storeChanged(): void {
    this.#next().storeChanged = true
  }

  get isIdle(): boolean {
    return this.peers.size === 0 && !this.#working
  }

  /** Resolves once all that has arrived is dealt with. */
  async settled(): Promise<void> {
    await this.#working
  }

  #take(peer: Peer, message: Message): void {
    switch (message.type) {
      case 'update':
      case 'backlog': {
        const isBacklog = message.type === 'backlog'
        if (peer.canWrite) this.#next().writes.push({ peer, update: message.bytes, isBacklog })
        return
      }
      case 'state-vector':
        Y.decodeStateVector(message.bytes)
        this.#next().stateVectors.set(peer, message.bytes)
        return
      case 'receipt':
        if (peer.canWrite) this.#next().receipts.set(peer, message.number)
        return
      case 'presence':
        this.#presence.receive(peer, message.bytes)
        if (this.#presence.hasChanges) this.#next()
        return
      case 'presence-query':
        peer.send(frames.presence(this.#presence.everyone()))
    }
  }

  /** The batch that the next tick will work on. */
  #next(): Batch {
    this.#batch ??= new Batch()
    this.#working ??= this.#work()
    return this.#batch
  }

  async #work(): Promise<void> {
    while (this.#batch) {
      await this.#ticker.next()
      const batch = this.#batch
      this.#batch = undefined
      try {
        await this.#run(batch)
      } catch (error) {
        this.#onError(error)
        for (const peer of this.peers) peer.close(CLOSE.tryAgain, 'The hub could not read its store.')
      }
    }
    this.#working = undefined
  }

  async #run(batch: Batch): Promise<void> {
    for (const [peer, number] of batch.receipts) peer.askForReceipt(number)
    if (batch.storeChanged) this.#broadcastUpdate(await this.#doc.follow())
    if (batch.writes.length > 0) await this.#commit(batch)
    if (this.#presence.hasChanges) this.#broadcast(frames.presence(this.#presence.takeChanges()))

    // The question goes before the answer: a client that has the hub's backlog knows that it has sent its own.
    const doc = await this.#doc.read()
    for (const peer of batch.toAsk) peer.send(frames.stateVector(Y.encodeStateVector(doc)))
    for (const [peer, vector] of batch.stateVectors)
      peer.send(frames.backlog(Y.encodeStateAsUpdate(doc, vector)))
    for (const peer of batch.receipts.keys()) peer.sendReceiptIfDue()
    for (const { peer } of batch.writes) peer.sendReceiptIfDue()
    await this.#doc.compactIfLong().catch(this.#onError)
  }

  async #commit({ writes, toAsk }: Batch): Promise<void> {
    for (const { peer, isBacklog } of writes) if (isBacklog) peer.owesBacklog = false
    try {
      const { news, unreadable, incomplete } = await this.#doc.commit(writes)
      this.#broadcastUpdate(news)
      for (const { peer } of unreadable) peer.close(CLOSE.unreadable, 'The hub could not apply an update.')
      // What is incomplete in a backlog is so on its sender too, and asking again would never end.
      for (const { peer, isBacklog } of incomplete) {
        if (isBacklog || peer.owesBacklog) continue
        peer.owesBacklog = true
        toAsk.add(peer)
      }
    } catch (error) {
      this.#onError(error)
      for (const peer of new Set(writes.map((write) => write.peer)))
        this.#askAgainLater(peer, messageOf(error))
    }
  }

  #askAgainLater(peer: Peer, reason: string): void {
    peer.reportTrouble(reason)
    if (peer.owesBacklog) return
    peer.owesBacklog = true
    setTimeout(() => peer.isOpen && this.#next().toAsk.add(peer), RETRY_MS).unref()
  }

  #broadcastUpdate(update: Uint8Array | undefined): void {
    if (update) this.#broadcast(frames.update(update))
  }

  #broadcast(frame: Uint8Array): void {
    for (const peer of this.peers) peer.send(frame)
  }
}
