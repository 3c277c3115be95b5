import * as decoding from 'lib0/decoding'
import * as encoding from 'lib0/encoding'
import { decodeUtf8 } from 'lib0/string'
import { readBytes } from './messages.ts'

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

  /** Throws on an update that other clients could not read. */
  receive(peer: Peer, update: Uint8Array): void {
    const decoder = decoding.createDecoder(update)
    for (let left = decoding.readVarUint(decoder); left > 0; left--) {
      const client = decoding.readVarUint(decoder)
      const clock = decoding.readVarUint(decoder)
      const state = readBytes(decoder)
      const known = this.#here.get(client)
      if (known && clock <= known.clock) continue
      const departedAt = this.#departed.get(client)
      if (departedAt === undefined || clock > departedAt) this.#update(peer, client, clock, state)
      // If this is the client itself, back again, hearing of its own departure makes it announce itself anew.
      else if (!GONE.equals(state)) this.#changed.set(client, { clock: departedAt, state: GONE })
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

  #update(peer: Peer, client: number, clock: number, bytes: Uint8Array): void {
    if (bytes.length > MAX_STATE_BYTES) throw new RangeError('The presence state is too large')
    if (JSON.parse(decodeUtf8(bytes)) === null) {
      if (this.#here.has(client)) this.#depart(client, clock)
      return
    }
    if (this.#here.get(client)?.peer !== peer) {
      const announced = [...this.#here.values()].filter((entry) => entry.peer === peer)
      if (announced.length >= MAX_CLIENTS_PER_PEER) throw new RangeError('Too many clients on one socket')
    }
    const entry = { peer, clock, state: new Uint8Array(bytes) }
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
