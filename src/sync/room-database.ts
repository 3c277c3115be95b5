import { type DBSchema, type IDBPDatabase, openDB } from 'idb'
import { StetError } from '../core/errors.ts'
import type { Hash } from '../core/hash.ts'
import type { Id } from '../core/id.ts'
import { History } from '../core/room/history.ts'
import { roomKey } from './local.ts'

/** A database that has not opened by then counts as blocked, and the room opens without it. */
export const OPEN_PATIENCE_MS = 3000

interface Schema extends DBSchema {
  blobs: { key: Hash; value: Uint8Array }
  /** For each mark, what it said when this person last saw it. */
  seen: { key: Id; value: string }
  values: { key: 'history'; value: unknown }
}
type Database = IDBPDatabase<Schema>

/** Each step leads from one format to the next. Their count is the format of all that a device keeps for a room. */
const MIGRATIONS: ReadonlyArray<(db: Database) => void> = [
  (db) => {
    for (const store of ['blobs', 'seen', 'values'] as const) db.createObjectStore(store)
  },
]

export function noStorage(): StetError {
  return new StetError("This browser's storage is full or blocked.", 'Make room, or allow it.', 'storage')
}

/** All that a device keeps of a room in IndexedDB, apart from its review. Reads never fail; writes say so. */
export class RoomDatabase {
  readonly #name: string
  #opening: Promise<Database> | undefined
  /** This page made the database, so it is this device's first visit to the room. */
  isNew = false

  /** Refuses a newer format before anything of the room is touched. */
  static async open(room: Id): Promise<RoomDatabase> {
    const database = new RoomDatabase(room)
    const failure: unknown = await database.#open().catch((error: unknown) => error)
    if (!(failure instanceof DOMException && failure.name === 'VersionError')) return database
    throw new StetError(
      'A newer version of Stet stored this room in this browser.',
      'Update Stet to open it. Nothing was changed.',
    )
  }

  private constructor(room: Id) {
    this.#name = roomKey(room, 'room')
  }

  blob(id: Hash): Promise<Uint8Array | undefined> {
    return this.#read((db) => db.get('blobs', id))
  }

  async blobIds(): Promise<Set<Hash>> {
    return new Set(await this.#read((db) => db.getAllKeys('blobs')))
  }

  putBlobs(blobs: ReadonlyMap<Hash, Uint8Array>): Promise<void> {
    return this.#put('blobs', blobs)
  }

  async history(): Promise<History | undefined> {
    return History.safeParse(await this.#read((db) => db.get('values', 'history'))).data
  }

  putHistory(history: History): Promise<void> {
    return this.#put('values', [['history', History.parse(history)]])
  }

  async seen(): Promise<Map<Id, string>> {
    const [marks, sights] =
      (await this.#read((db) => {
        const { store } = db.transaction('seen')
        return Promise.all([store.getAllKeys(), store.getAll()])
      })) ?? []
    return new Map(marks?.map((mark, index) => [mark, sights?.[index] ?? '']))
  }

  putSeen(seen: Iterable<readonly [Id, string]>): Promise<void> {
    return this.#put('seen', seen)
  }

  #read<T>(read: (db: Database) => Promise<T>): Promise<T | undefined> {
    return this.#open()
      .then(read)
      .catch(() => undefined)
  }

  async #put<Name extends 'blobs' | 'seen' | 'values'>(
    name: Name,
    entries: Iterable<readonly [Schema[Name]['key'], Schema[Name]['value']]>,
  ): Promise<void> {
    try {
      const { store, done } = (await this.#open()).transaction(name, 'readwrite')
      await Promise.all([done, ...[...entries].map(([key, value]) => store.put(value, key))])
    } catch {
      throw noStorage()
    }
  }

  #open(): Promise<Database> {
    this.#opening ??= new Promise((resolve, reject) => {
      const forget = (): void => {
        this.#opening = undefined
      }
      const opening: Promise<Database> = openDB<Schema>(this.#name, MIGRATIONS.length, {
        upgrade: (db, from) => {
          this.isNew = from === 0
          for (const migrate of MIGRATIONS.slice(from)) migrate(db)
        },
        blocking: () => void opening.then((db) => db.close()).then(forget),
        terminated: forget,
      })
      setTimeout(reject, OPEN_PATIENCE_MS, noStorage())
      opening.then(resolve, reject).then(() => {
        // If it opened only after the patience ran out, it still serves from now on.
        this.#opening = opening
        opening.catch(forget)
      })
    })
    return this.#opening
  }
}
