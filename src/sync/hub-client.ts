import { StetError } from '../core/errors.ts'
import type { Hash } from '../core/hash.ts'
import type { Id } from '../core/id.ts'
import { Submission } from '../core/room/history.ts'
import { Access, ErrorBody, type SubmitRequest } from '../core/room/protocol.ts'

function unreachable(): StetError {
  return new StetError(
    'The hub cannot be reached.',
    'Check that stet is running and that you are online.',
    'unreachable',
  )
}

export function isUnreachable(error: unknown): boolean {
  return error instanceof StetError && error.kind === 'unreachable'
}

/** The hub's routes for one room. Every failure is a `StetError`. */
export class HubClient {
  readonly room: Id
  readonly secret: string

  constructor(room: Id, secret: string) {
    this.room = room
    this.secret = secret
  }

  async access(): Promise<Access> {
    return Access.parse(await this.#json('', { signal: AbortSignal.timeout(10_000) }))
  }

  async blob(id: Hash): Promise<Uint8Array> {
    return new Uint8Array(await this.#request(`/blobs/${id}`, {}, (response) => response.arrayBuffer()))
  }

  async submit(request: SubmitRequest): Promise<Submission> {
    return Submission.parse(
      await this.#json('/submissions', { method: 'POST', body: JSON.stringify(request) }),
    )
  }

  #json(path: string, init: RequestInit): Promise<unknown> {
    return this.#request(path, init, (response) => response.json())
  }

  async #request<T>(path: string, init: RequestInit, read: (response: Response) => Promise<T>): Promise<T> {
    let failure: unknown
    try {
      const headers = { authorization: `Bearer ${this.secret}` }
      const response = await fetch(`/api/rooms/${this.room}${path}`, { ...init, headers })
      if (response.ok) return await read(response)
      failure = await response.json()
    } catch {
      throw unreachable()
    }
    // Anything but the hub's own kind of answer comes from a proxy that could not reach it.
    const error = ErrorBody.safeParse(failure).data?.error
    throw error ? new StetError(error.cause, error.next, error.kind) : unreachable()
  }
}
