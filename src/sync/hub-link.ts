import * as decoding from 'lib0/decoding'
import * as encoding from 'lib0/encoding'
import { type Accessor, createSignal, type Setter } from 'solid-js'
import { WebsocketProvider } from 'y-websocket'
import type * as Y from 'yjs'
import { CLOSE, type DocName, MESSAGE, SOCKET_PATHS, SUBPROTOCOL } from '../core/room/protocol.ts'
import type { HubClient } from './hub-client.ts'

/** `online` means synced. `refused` is final: the hub has said that trying again is no use. */
export type Connection = 'connecting' | 'online' | 'offline' | 'refused'

/** Keeps one document in step with the hub, and learns from receipts what the hub has committed. */
export class HubLink {
  readonly provider: WebsocketProvider
  readonly connection: Accessor<Connection>
  /** The hub's own words for why it refuses this client, or cannot store its updates. */
  readonly trouble: Accessor<string | undefined>
  readonly #setConnection: Setter<Connection>
  readonly #setTrouble: Setter<string | undefined>
  #waiting: Array<{ number: number; resolve: () => void }> = []
  #lastAsked = 0

  constructor(hub: HubClient, name: DocName, doc: Y.Doc) {
    ;[this.connection, this.#setConnection] = createSignal<Connection>('connecting')
    ;[this.trouble, this.#setTrouble] = createSignal<string>()
    const url = `${location.origin.replace(/^http/, 'ws')}${SOCKET_PATHS[name]}`
    // y-websocket's own relay between tabs does not pass their edits on to the hub. See `relayBetweenTabs`.
    const provider = new WebsocketProvider(url, hub.room, doc, {
      protocols: [SUBPROTOCOL, hub.secret],
      disableBc: true,
      connect: false,
    })
    this.provider = provider
    provider.awareness.setLocalState(null)
    provider.messageHandlers[MESSAGE.receipt] = (_, decoder) => this.#onReceipt(decoding.readVarUint(decoder))
    provider.messageHandlers[MESSAGE.trouble] = (_, decoder) =>
      void this.#setTrouble(decoding.readVarString(decoder))
    provider.on('sync', (isSynced) => isSynced && this.#onSynced())
    provider.on('connection-close', (event) => {
      this.#setConnection('offline')
      if (event?.code === CLOSE.full) this.#setTrouble(event.reason)
    })
    provider.on('closed', ({ reason }) => {
      this.#setTrouble(reason)
      this.#setConnection('refused')
    })
  }

  connect(): void {
    // A socket can outlive its network for a long time without a sign, but the browser knows at once.
    window.addEventListener('offline', this.#reconnect)
    window.addEventListener('online', this.#reconnect)
    this.provider.connect()
  }

  /** Resolves once the hub has committed all that the document holds now, however many reconnections that takes. */
  committed(): Promise<void> {
    return new Promise((resolve) => {
      this.#waiting.push({ number: ++this.#lastAsked, resolve })
      this.#askForReceipt()
    })
  }

  close(): void {
    window.removeEventListener('offline', this.#reconnect)
    window.removeEventListener('online', this.#reconnect)
    this.provider.destroy()
    this.provider.awareness.destroy()
  }

  readonly #reconnect = (): void => {
    if (this.connection() === 'refused') return
    this.provider.disconnect()
    this.provider.connect()
  }

  #onSynced(): void {
    this.#setTrouble(undefined)
    this.#setConnection('online')
    if (this.#waiting.length > 0) this.#askForReceipt()
  }

  /** Only once synced: by then this side's backlog is on the socket, ahead of the question. */
  #askForReceipt(): void {
    if (!this.provider.synced) return
    const question = encoding.encode((encoder) => {
      encoding.writeVarUint(encoder, MESSAGE.receipt)
      encoding.writeVarUint(encoder, this.#lastAsked)
    })
    this.provider.ws?.send(question)
  }

  #onReceipt(upTo: number): void {
    this.#setTrouble(undefined)
    const answered = this.#waiting.filter(({ number }) => number <= upTo)
    this.#waiting = this.#waiting.filter(({ number }) => number > upTo)
    for (const { resolve } of answered) resolve()
  }
}
