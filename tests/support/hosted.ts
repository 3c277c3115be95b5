import { expect, onTestFinished } from 'vitest'
import { startHub } from '../../server/hub/hub.ts'
import { changeReview } from '../../server/rooms/documents.ts'
import { type Home, openHome } from '../../server/rooms/home.ts'
import { readRoom } from '../../server/rooms/reading.ts'
import { addRevision } from '../../server/rooms/revisions.ts'
import { submit } from '../../server/rooms/submit.ts'
import type { Room, Store } from '../../server/store/store.ts'
import { compileBrief } from '../../src/core/brief/compile.ts'
import { takeSnapshot } from '../../src/core/brief/snapshot.ts'
import { MarkRequest, resolveRequest } from '../../src/core/marks/request.ts'
import { Reviewer } from '../../src/core/marks/reviewer.ts'
import { stateOf } from '../../src/core/marks/state.ts'
import type { Role } from '../../src/core/room/role.ts'
import { temporaryDirectory } from './repository.ts'
import { ADA, addRoom, captureWork } from './room.ts'
import { createShop } from './shop.ts'
import { Visitor } from './visitor.ts'

const captures = new Map<string, ReturnType<typeof captureWork>>()

/** The shop's work with one more file, which holds `note`. Each is read from git once. */
export function shopWith(note: string) {
  if (!captures.has(note)) {
    const shop = createShop()
    shop.write('note.txt', `${note}\n`)
    captures.set(note, captureWork(shop))
  }
  return captures.get(note)
}

/** Works on a room straight through its store, as a command does. */
export function desk(store: Store, room: string) {
  const preview = async () => {
    const { review, ledger, contents } = await readRoom(store, room)
    const snapshot = takeSnapshot(review, ledger)
    return { snapshot, brief: (await compileBrief(snapshot, ledger, contents)).id, by: ADA }
  }
  return {
    preview,
    submit: async () => submit(store, room, await preview(), 'owner'),
    revise: async (note: string) => addRevision(store, room, await shopWith(note)),
    ledger: async () => (await readRoom(store, room)).ledger,
    async mark(text: string, more = {}) {
      const reading = await readRoom(store, room)
      const mark = await resolveRequest(MarkRequest.parse({ text, ...more }), reading.ledger.pack, reading)
      await changeReview(store, room, reading.review, () => new Reviewer(reading.review, ADA).add(mark))
    },
    /** Each mark's state, by its text. */
    async states() {
      const { review, ledger } = await readRoom(store, room)
      const threads = [...review.threads.values()]
      return Object.fromEntries(threads.map((thread) => [thread.mark.body, stateOf(thread, ledger)]))
    },
  }
}

/** A home that closes with the test. */
export async function openTestHome(folder = temporaryDirectory()) {
  const home = await openHome(folder)
  onTestFinished(() => home.store.close())
  return home
}

/** A hub in this process. The test fails if the hub meets an error that `options` does not ask to hear of. */
export async function serve(home: Home, options = {}) {
  const errors: unknown[] = []
  const onError = (error: unknown) => errors.push(error)
  const hub = await startHub(home, { host: '127.0.0.1', port: 0, onError, ...options })
  onTestFinished(async () => {
    await hub.close()
    expect(errors).toEqual([])
  })
  const visitor = (room: Room, role: Role) => new Visitor(hub.port, room.id, home.keyring.secret(room, role))
  return { hub, port: hub.port, visitor }
}

/** A new home with one room, served from this process. */
export async function hostRoom(options = {}) {
  const folder = temporaryDirectory()
  const home = await openTestHome(folder)
  const room = await addRoom(home.store, await shopWith('first'))
  const { hub, port, visitor } = await serve(home, options)
  const as = (role: Role) => visitor(room, role)
  return { folder, home, room, hub, port, visitor, as, ...desk(home.store, room.id) }
}
