import { type IDBPDatabase, openDB } from 'idb'
import type { Hash } from '../core/hash.ts'
import type { HubClient } from './hub-client.ts'
import { roomKey } from './local.ts'

const BLOBS = 'blobs'
/** A database that has not opened by then counts as blocked, and blobs come from the hub. */
const OPEN_PATIENCE_MS = 3000

type Database = IDBPDatabase<{ [BLOBS]: { key: Hash; value: Uint8Array } }>

async function openDatabase(name: string): Promise<Database | undefined> {
  try {
    const opening: Promise<Database> = openDB(name, 1, {
      upgrade: (db) => void db.createObjectStore(BLOBS),
      blocking: () => void opening.then((db) => db.close()),
    })
    return await Promise.race([
      opening,
      new Promise<undefined>((resolve) => setTimeout(resolve, OPEN_PATIENCE_MS)),
    ])
  } catch {
    return undefined
  }
}

/** A room's blobs: from this device when it has them, and otherwise from the hub. */
export class BlobCache {
  readonly #hub: HubClient
  readonly #db: Promise<Database | undefined>

  constructor(hub: HubClient) {
    this.#hub = hub
    this.#db = openDatabase(roomKey(hub.room, BLOBS))
  }

  /** Works without storage too, for as long as the hub is there. */
  readonly read = async (id: Hash): Promise<Uint8Array> => {
    const db = await this.#db
    const kept = await db?.get(BLOBS, id).catch(() => undefined)
    if (kept) return kept
    const bytes = await this.#hub.blob(id)
    db?.put(BLOBS, bytes, id).catch(() => {})
    return bytes
  }

  async keptIds(): Promise<Set<Hash>> {
    return new Set(await (await this.#open()).getAllKeys(BLOBS))
  }

  /** Resolves only once the blob is on this device. */
  async keep(id: Hash): Promise<void> {
    await (await this.#open()).put(BLOBS, await this.#hub.blob(id), id)
  }

  async #open(): Promise<Database> {
    const db = await this.#db
    if (!db) throw new Error('This browser does not let Stet store anything.')
    return db
  }
}
