import { once } from 'node:events'
import { request } from 'node:http'
import { buffer } from 'node:stream/consumers'
import * as decoding from 'lib0/decoding'
import * as encoding from 'lib0/encoding'
import { WebSocket } from 'ws'
import * as sync from 'y-protocols/sync'
import * as Y from 'yjs'
import { type DocName, MESSAGE, SOCKET_PATHS, SUBPROTOCOL } from '../../src/core/room/protocol.ts'
import { secretOf } from './stet.ts'

export interface Sending {
  method?: string
  headers?: Record<string, string>
  /** Bytes and text go as they are, and anything else as JSON. */
  body?: unknown
}

/** Not `fetch`, which tidies a path and keeps the Host header to itself. */
export async function ask(port: number, path: string, { method = 'GET', headers, body }: Sending = {}) {
  const sending = request({ host: '127.0.0.1', port, path, method, headers, agent: false })
  sending.end(typeof body === 'object' && !(body instanceof Uint8Array) ? JSON.stringify(body) : body)
  const [response] = await once(sending, 'response')
  sending.on('error', () => {})
  const bytes = await buffer(response)
  const isJson = response.headers['content-type']?.startsWith('application/json')
  return {
    status: response.statusCode,
    headers: response.headers,
    bytes,
    json: isJson ? JSON.parse(String(bytes)) : undefined,
  }
}

/** One socket with its replica. It sends whatever the replica is given, allowed or not, and never reconnects. */
export class Line {
  readonly doc = new Y.Doc()
  readonly receipts: number[] = []
  readonly troubles: string[] = []
  /** Resolves to the close code. */
  readonly closed: Promise<number>
  readonly #socket: WebSocket
  readonly #awaitingBacklog: Array<() => void> = []

  constructor(socket: WebSocket) {
    this.#socket = socket
    this.closed = new Promise((resolve) => socket.once('close', resolve))
    socket.on('message', (frame: Buffer) => this.#receive(decoding.createDecoder(frame)))
    this.doc.on('update', (update, origin) => {
      if (origin !== this) this.#send(MESSAGE.sync, (encoder) => sync.writeUpdate(encoder, update))
    })
  }

  /** `synced` once the hub has dealt with all that was sent before, or else the code with which it hung up. */
  roundTrip() {
    this.#send(MESSAGE.sync, (encoder) => sync.writeSyncStep1(encoder, this.doc))
    const synced = new Promise((resolve) => this.#awaitingBacklog.push(() => resolve('synced')))
    return Promise.race([synced, this.closed])
  }

  askForReceipt(number: number) {
    this.#send(MESSAGE.receipt, (encoder) => encoding.writeVarUint(encoder, number))
  }

  #send(type: number, write: (encoder: encoding.Encoder) => void) {
    const encoder = encoding.createEncoder()
    encoding.writeVarUint(encoder, type)
    write(encoder)
    this.#socket.send(encoding.toUint8Array(encoder))
  }

  #receive(decoder: decoding.Decoder) {
    const type = decoding.readVarUint(decoder)
    if (type === MESSAGE.receipt) this.receipts.push(decoding.readVarUint(decoder))
    if (type === MESSAGE.trouble) this.troubles.push(decoding.readVarString(decoder))
    if (type !== MESSAGE.sync) return
    const step = decoding.readVarUint(decoder)
    const bytes = decoding.readVarUint8Array(decoder)
    if (step === sync.messageYjsSyncStep1) {
      return this.#send(MESSAGE.sync, (encoder) => sync.writeSyncStep2(encoder, this.doc, bytes))
    }
    Y.applyUpdate(this.doc, bytes, this)
    if (step === sync.messageYjsSyncStep2) this.#awaitingBacklog.shift()?.()
  }
}

/** Someone who comes to a room on this machine, with a secret or without. */
export class Visitor {
  readonly port: number
  readonly room: string
  readonly secret: string | undefined

  static by(link: string, port = Number(new URL(link).port)) {
    return new Visitor(port, new URL(link).pathname.replace('/r/', ''), secretOf(link))
  }

  constructor(port: number, room: string, secret?: string) {
    this.port = port
    this.room = room
    this.secret = secret
  }

  /** `path` continues the room's own. */
  ask(method = 'GET', path = '', body?: unknown, headers = {}) {
    const credentials = this.secret === undefined ? {} : { authorization: `Bearer ${this.secret}` }
    const sending = { method, body, headers: { ...credentials, ...headers } }
    return ask(this.port, `/api/rooms/${this.room}${path}`, sending)
  }

  async status() {
    return (await this.ask()).status
  }

  /** Starts a POST, and holds its body back until the hub waits for it. The caller ends the request. */
  async startPost(path: string) {
    const sending = request(`http://127.0.0.1:${this.port}/api/rooms/${this.room}${path}`, {
      method: 'POST',
      headers: { authorization: `Bearer ${this.secret}`, expect: '100-continue' },
      agent: false,
    })
    await once(sending, 'continue')
    return sending.on('error', () => {})
  }

  /** Rejects when the hub refuses the upgrade itself. */
  async connect(doc: DocName = 'review', headers = {}) {
    const protocols = this.secret === undefined ? [SUBPROTOCOL] : [SUBPROTOCOL, this.secret]
    const url = `ws://127.0.0.1:${this.port}${SOCKET_PATHS[doc]}/${this.room}`
    const socket = new WebSocket(url, protocols, { headers })
    const line = new Line(socket)
    await once(socket, 'open')
    socket.on('error', () => {})
    return line
  }

  /** Throws unless the hub lets the visitor in. */
  async join(doc: DocName = 'review') {
    const line = await this.connect(doc)
    const outcome = await line.roundTrip()
    if (outcome !== 'synced') throw new Error(`The hub closed the ${doc} socket with ${outcome}`)
    return line
  }
}
