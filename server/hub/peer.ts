import type { WebSocket } from 'ws'
import { LIMITS } from '../../src/core/limits.ts'
import { frames } from './messages.ts'

/** A client that has not taken this much is dropped. It reconnects, and gets what it lacks as one update. */
const MAX_UNSENT_BYTES = 2 * LIMITS.bytesPerMessage

/** One client's socket on one document. */
export class Peer {
  readonly canWrite: boolean
  /** The hub lacks something that this client sent. No receipt is given until its backlog is committed. */
  owesBacklog = false
  readonly #socket: WebSocket
  /** Undefined for a stock y-websocket client, which never asks for one and knows none of Stet's messages. */
  #receipt: number | undefined
  #receiptIsDue = false

  constructor(socket: WebSocket, canWrite: boolean) {
    this.#socket = socket
    this.canWrite = canWrite
  }

  get isOpen(): boolean {
    return this.#socket.readyState === this.#socket.OPEN
  }

  send(frame: Uint8Array): void {
    if (this.#socket.bufferedAmount > MAX_UNSENT_BYTES) this.#socket.terminate()
    else this.#socket.send(frame)
  }

  askForReceipt(number: number): void {
    this.#receipt = number
    this.#receiptIsDue = true
  }

  /** Call once all that the client sent before asking is committed. */
  sendReceiptIfDue(): void {
    if (this.#receipt === undefined || !this.#receiptIsDue || this.owesBacklog) return
    this.#receiptIsDue = false
    this.send(frames.receipt(this.#receipt))
  }

  reportTrouble(reason: string): void {
    if (this.#receipt !== undefined) this.send(frames.trouble(reason))
  }

  close(code: number, reason: string): void {
    this.#socket.close(code, reason)
  }
}
