import * as decoding from 'lib0/decoding'
import * as encoding from 'lib0/encoding'
import { decodeUtf8 } from 'lib0/string'
import { readBytes, readCount } from './wire.ts'

const MAX_STATE_BYTES = 16 * 1024
const MAX_CLIENTS_PER_PEER = 32
const MAX_DEPARTED = 1000
const GONE = Buffer.from('null')

interface Entry {
  readonly clock: number
  /** JSON, as the client sent it. */
  readonly state: Uint8Array
}

function encode(entries: ReadonlyMap<number, Entry>): Uint8Array {
  return encoding.encode((encoder) => {
    encoding.writeVarUint(encoder, entries.size)
    for (const [client, { clock, state }] of entries) {
      encoding.writeVarUint(encoder, client)
      encoding.writeVarUint(encoder, clock)
      encoding.writeVarUint8Array(encoder, state)
    }
  })
}

function checkState(bytes: Uint8Array): Uint8Array {
  if (bytes.length > MAX_STATE_BYTES) throw new RangeError('The presence state is too large')
  // A copy, so as not to keep alive the whole chunk that it arrived in.
  return JSON.parse(decodeUtf8(bytes)) === null ? GONE : new Uint8Array(bytes)
}

export const NO_PRESENCE = encode(new Map())

/**
 * Relays the awareness protocol of y-protocols. Clients echo every state they hear, so an entry that is not newer is
 * skipped unread, and all that changed between two ticks goes out as one message.
 */
export class Presence<Peer> {
  readonly #here = new Map<number, Entry & { peer: Peer }>()
  /** Clocks of clients that left, so that a late echo does not bring them back. */
  readonly #departed = new Map<number, number>()
  #changed = new Map<number, Entry>()

  /** Throws on an update that other clients could not read, and then relays none of it. */
  receive(peer: Peer, update: Uint8Array): void {
    for (const [client, { clock, state }] of this.#newsIn(update)) {
      const departedAt = this.#departed.get(client)
      if (departedAt === undefined || clock > departedAt) this.#update(peer, client, clock, state)
      // If this is the client itself, back again, hearing of its own departure makes it announce itself anew.
      else if (state !== GONE) this.#changed.set(client, { clock: departedAt, state: GONE })
    }
  }

  leave(peer: Peer): void {
    for (const [client, entry] of this.#here) if (entry.peer === peer) this.#depart(client, entry.clock)
  }

  get hasChanges(): boolean {
    return this.#changed.size > 0
  }

  takeChanges(): Uint8Array {
    const changed = this.#changed
    this.#changed = new Map()
    return encode(changed)
  }

  everyone(): Uint8Array {
    return encode(this.#here)
  }

  #newsIn(update: Uint8Array): Map<number, Entry> {
    const news = new Map<number, Entry>()
    const decoder = decoding.createDecoder(update)
    for (let left = readCount(decoder); left > 0; left--) {
      const client = readCount(decoder)
      const clock = readCount(decoder)
      const state = readBytes(decoder)
      if (clock > (this.#here.get(client)?.clock ?? -1)) news.set(client, { clock, state: checkState(state) })
    }
    return news
  }

  #update(peer: Peer, client: number, clock: number, state: Uint8Array): void {
    if (state === GONE) {
      if (this.#here.has(client)) this.#depart(client, clock)
      return
    }
    if (this.#here.get(client)?.peer !== peer) {
      const announced = [...this.#here.values()].filter((entry) => entry.peer === peer)
      if (announced.length >= MAX_CLIENTS_PER_PEER) throw new RangeError('Too many clients on one socket')
    }
    const entry = { peer, clock, state }
    this.#departed.delete(client)
    this.#here.set(client, entry)
    this.#changed.set(client, entry)
  }

  #depart(client: number, clock: number): void {
    this.#here.delete(client)
    this.#changed.set(client, { clock, state: GONE })
    this.#departed.set(client, clock)
    const [oldest] = this.#departed.keys()
    if (oldest !== undefined && this.#departed.size > MAX_DEPARTED) this.#departed.delete(oldest)
  }
}
