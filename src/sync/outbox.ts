import { type Accessor, createEffect, createSignal, on, onCleanup } from 'solid-js'
import * as z from 'zod'
import { messageOf } from '../core/errors.ts'
import type { Id } from '../core/id.ts'
import { LIMITS } from '../core/limits.ts'
import type { Ledger } from '../core/room/ledger.ts'
import { SubmitRequest } from '../core/room/protocol.ts'
import { type HubClient, isUnreachable } from './hub-client.ts'
import { localValue, readLocal, roomKey } from './local.ts'
import type { Receipts } from './receipts.ts'

const RETRY_MS = 2000
const HOUR_MS = 3_600_000

const Parcel = z.discriminatedUnion('state', [
  z.object({ state: z.literal('queued'), request: SubmitRequest, queuedAt: z.number() }),
  z.object({ state: z.literal('refused'), reason: z.string() }),
])
export type Parcel = z.infer<typeof Parcel>

/** A Submit on its way. It outlasts a reload, and so does the notice that it was refused. */
export interface Outbox {
  readonly parcel: Accessor<Parcel | undefined>
  /** False when the browser would not store the parcel, which then lasts only as long as this page. */
  readonly isSaved: Accessor<boolean>
  /** The hub may have it already, so it is too late to cancel. */
  readonly isUnderWay: Accessor<boolean>
  send(request: SubmitRequest): void
  /** Cancels a queued Submit, or dismisses a refusal. */
  clear(): void
}

export function storedParcel(room: Id): Parcel | undefined {
  return readLocal(roomKey(room, 'outbox'), Parcel)
}

export function createOutbox(
  hub: HubClient,
  receipts: Receipts,
  ledger: Accessor<Ledger | undefined>,
): Outbox {
  const stored = localValue(roomKey(hub.room, 'outbox'), Parcel)
  const [isSaved, setIsSaved] = createSignal(true)
  const [isUnderWay, setUnderWay] = createSignal(false)
  const put = (parcel: Parcel | undefined): void => void setIsSaved(stored.set(parcel) || !parcel)

  /** Repeating a submit is harmless, so an answer that never came is simply asked for again. */
  async function deliver(request: SubmitRequest, queuedAt: number, signal: AbortSignal): Promise<void> {
    while (!signal.aborted) {
      // The marks go first: a brief must never name a mark that the hub lacks.
      await receipts.committed()
      if (signal.aborted) return
      if (Date.now() - queuedAt > LIMITS.hoursQueued * HOUR_MS) {
        throw new Error(
          `It waited over ${LIMITS.hoursQueued} hours for the hub. Look at the review again, then submit.`,
        )
      }
      try {
        setUnderWay(true)
        await hub.submit(request)
        return
      } catch (error) {
        setUnderWay(false)
        if (!isUnreachable(error)) throw error
        await new Promise((resume) => setTimeout(resume, RETRY_MS))
      }
    }
  }

  createEffect(
    on(stored.get, (parcel) => {
      setUnderWay(false)
      if (parcel?.state !== 'queued') return
      const delivery = new AbortController()
      onCleanup(() => delivery.abort())
      deliver(parcel.request, parcel.queuedAt, delivery.signal).catch((error: unknown) => {
        if (!delivery.signal.aborted) put({ state: 'refused', reason: messageOf(error) })
      })
    }),
  )

  // Only the ledger says that a brief is recorded, so the marks stop being pending at the same moment.
  createEffect(() => {
    const parcel = stored.get()
    const isRecorded = (brief: string): boolean =>
      ledger()?.submissions.some((made) => made.brief === brief) ?? false
    if (parcel?.state === 'queued' && isRecorded(parcel.request.brief)) put(undefined)
  })

  return {
    parcel: stored.get,
    isSaved,
    isUnderWay,
    send: (request) => put({ state: 'queued', request, queuedAt: Date.now() }),
    clear: () => put(undefined),
  }
}
