import * as decoding from 'lib0/decoding'
import * as encoding from 'lib0/encoding'
import { messageYjsSyncStep1, messageYjsSyncStep2, messageYjsUpdate } from 'y-protocols/sync'
import { MESSAGE } from '../../src/core/room/protocol.ts'

/** What a client can send. A `backlog` is its answer to the hub's state vector: all that the hub lacked. */
export type Message =
  | { readonly type: 'state-vector' | 'backlog' | 'update' | 'presence'; readonly bytes: Uint8Array }
  | { readonly type: 'presence-query' }
  | { readonly type: 'receipt'; readonly number: number }

const SYNC_TYPES = new Map<number, 'state-vector' | 'backlog' | 'update'>([
  [messageYjsSyncStep1, 'state-vector'],
  [messageYjsSyncStep2, 'backlog'],
  [messageYjsUpdate, 'update'],
])

/** Not lib0's own reader: given a false length, that reads on into whatever shares the buffer. */
export function readBytes(decoder: decoding.Decoder): Uint8Array {
  const length = decoding.readVarUint(decoder)
  if (decoder.pos + length > decoder.arr.length) throw new RangeError('The message is cut off')
  return decoding.readUint8Array(decoder, length)
}

/** Throws on a frame that is not a message. */
export function decodeMessage(frame: Uint8Array): Message {
  const decoder = decoding.createDecoder(frame)
  switch (decoding.readVarUint(decoder)) {
    case MESSAGE.sync: {
      const type = SYNC_TYPES.get(decoding.readVarUint(decoder))
      // Copied for the same reason: Yjs reads an update with lib0's reader.
      if (type) return { type, bytes: new Uint8Array(readBytes(decoder)) }
      break
    }
    case MESSAGE.awareness:
      return { type: 'presence', bytes: readBytes(decoder) }
    case MESSAGE.queryAwareness:
      return { type: 'presence-query' }
    case MESSAGE.receipt:
      return { type: 'receipt', number: decoding.readVarUint(decoder) }
  }
  throw new RangeError('The message has an unknown type')
}

function frameOf(types: readonly number[], bytes?: Uint8Array): Uint8Array {
  return encoding.encode((encoder) => {
    for (const type of types) encoding.writeVarUint(encoder, type)
    if (bytes) encoding.writeVarUint8Array(encoder, bytes)
  })
}

/** What the hub can send. */
export const frames = {
  stateVector: (bytes: Uint8Array): Uint8Array => frameOf([MESSAGE.sync, messageYjsSyncStep1], bytes),
  backlog: (bytes: Uint8Array): Uint8Array => frameOf([MESSAGE.sync, messageYjsSyncStep2], bytes),
  update: (bytes: Uint8Array): Uint8Array => frameOf([MESSAGE.sync, messageYjsUpdate], bytes),
  presence: (bytes: Uint8Array): Uint8Array => frameOf([MESSAGE.awareness], bytes),
  receipt: (number: number): Uint8Array => frameOf([MESSAGE.receipt, number]),
  trouble: (reason: string): Uint8Array => frameOf([MESSAGE.trouble], Buffer.from(reason)),
}
