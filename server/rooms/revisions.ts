import * as Y from 'yjs'
import type { Revision } from '../../src/core/change/revision.ts'
import { type Id, newId } from '../../src/core/id.ts'
import { type RevisionEntry, startLedger, writeRevision } from '../../src/core/room/ledger.ts'
import type { VerbPack } from '../../src/core/verbs/pack.ts'
import type { Blobs, Room, Source, Store } from '../store/store.ts'
import { changeLedger } from './documents.ts'

/** A revision with its manifest and every blob that it names. */
export interface Capture {
  readonly revision: Revision
  readonly blobs: Blobs
}

export interface NewRoom {
  readonly name: string
  readonly source: Source
  readonly pack: VerbPack
  readonly capture: Capture
}

function entryFor({ id, title }: Revision): RevisionEntry {
  return { id, title, createdAt: Date.now() }
}

export async function createRoom(store: Store, { name, source, pack, capture }: NewRoom): Promise<Room> {
  const id = newId()
  await store.addBlobs(id, capture.blobs)
  const ledger = new Y.Doc()
  startLedger(ledger, { name, pack }, entryFor(capture.revision))
  const now = Date.now()
  const room = {
    id,
    source,
    generations: { owner: 1, reviewer: 1, viewer: 1 },
    createdAt: now,
    openedAt: now,
  }
  await store.createRoom(room, Y.encodeStateAsUpdate(ledger))
  return room
}

/** Makes a capture the room's latest revision. False when it already was. */
export function addRevision(store: Store, room: Id, { revision, blobs }: Capture): Promise<boolean> {
  return changeLedger(store, room, async (ledger, doc) => {
    if (ledger.latest.id === revision.id) return false
    await store.addBlobs(room, blobs)
    writeRevision(doc, entryFor(revision))
    return true
  })
}
