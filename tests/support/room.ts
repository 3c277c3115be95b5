import { findWorkspace } from '../../server/git/workspace.ts'
import { loadPack } from '../../server/packs/load.ts'
import { loadLedger } from '../../server/rooms/documents.ts'
import { readRoom } from '../../server/rooms/reading.ts'
import { addRevision, createRoom } from '../../server/rooms/revisions.ts'
import { submit } from '../../server/rooms/submit.ts'
import { SqliteStore } from '../../server/store/sqlite-store.ts'
import type { Store } from '../../server/store/store.ts'
import { captureRevision } from '../../server/targets/capture.ts'
import { compileBrief } from '../../src/core/brief/compile.ts'
import { takeSnapshot } from '../../src/core/brief/snapshot.ts'
import { MarkRequest, resolveRequest } from '../../src/core/marks/request.ts'
import { Reviewer } from '../../src/core/marks/reviewer.ts'
import { type Repository, temporaryDirectory } from './repository.ts'
import { createShop } from './shop.ts'

export const ADA = { id: 'ada', name: 'Ada' }
export const BO = { id: 'bo', name: 'Bo' }

export async function captureWork({ dir }: Repository) {
  return captureRevision(await findWorkspace(dir), { kind: 'work' }, async () => new Uint8Array())
}

export function bundledPack(name = 'default') {
  return loadPack(name, { userDir: temporaryDirectory() })
}

export async function addRoom(store: Store, capture: Awaited<ReturnType<typeof captureWork>>) {
  const source = { worktree: '/shop', branch: 'main', target: { kind: 'work' } }
  return createRoom(store, { name: 'shop', source, pack: await bundledPack(), capture })
}

/** A room on a real repository and store, with one replica of its review, all in this process. */
export async function openTestRoom(repository = createShop()) {
  const store = await SqliteStore.open(':memory:')
  const { id } = await addRoom(store, await captureWork(repository))
  const { review, contents } = await readRoom(store, id)
  const ledger = () => loadLedger(store, id)
  const preview = async () => {
    const snapshot = takeSnapshot(review, await ledger())
    return { snapshot, brief: await compileBrief(snapshot, await ledger(), contents) }
  }
  return {
    id,
    store,
    review,
    repository,
    ledger,
    preview,
    ada: new Reviewer(review, ADA),
    bo: new Reviewer(review, BO),
    brief: async () => (await preview()).brief,
    refresh: async () => addRevision(store, id, await captureWork(repository)),
    async mark(request: object, person = ADA) {
      const reading = await readRoom(store, id)
      const mark = await resolveRequest(MarkRequest.parse(request), reading.ledger.pack, reading)
      return new Reviewer(review, person).add(mark)
    },
    async submit() {
      const { snapshot, brief } = await preview()
      await submit(store, id, { snapshot, brief: brief.id, by: ADA }, 'owner')
      return brief
    },
  }
}
