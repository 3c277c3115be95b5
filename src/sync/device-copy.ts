import { type Accessor, createSignal, type Setter } from 'solid-js'
import { IndexeddbPersistence, PREFERRED_TRIM_SIZE, storeState } from 'y-indexeddb'
import type * as Y from 'yjs'
import { OPEN_PATIENCE_MS } from './room-database.ts'

export type DeviceState = 'saved' | 'saving' | 'failed'

const UPDATES = 'updates'
const EMPTY_UPDATE_BYTES = 2
const RETRY_MS = 3000

/**
 * y-indexeddb stores the document each time it opens, which on a fresh page is an empty update. There may be several,
 * from pages that closed before they got this far.
 */
function dropEmptyUpdates(db: IDBDatabase): void {
  const last = db.transaction(UPDATES, 'readwrite').objectStore(UPDATES).openCursor(null, 'prev')
  last.onsuccess = () => {
    if (last.result?.value.length !== EMPTY_UPDATE_BYTES) return
    last.result.delete()
    last.result.continue()
  }
}

/**
 * Keeps a document in IndexedDB, and tells the truth about it. y-indexeddb loads and compacts, but it reports neither
 * completion nor failure, so updates are written here.
 */
export class DeviceCopy {
  readonly state: Accessor<DeviceState>
  readonly #name: string
  readonly #doc: Y.Doc
  readonly #setState: Setter<DeviceState>
  #persistence: IndexeddbPersistence | undefined
  /** Set while writes can be trusted. */
  #db: IDBDatabase | undefined
  #writing = 0
  #sinceCompaction = 0
  #retry: ReturnType<typeof setTimeout> | undefined
  readonly #settleLoaded: () => void

  /** Resolves once what was stored is in the document, or storage has failed. */
  static load(name: string, doc: Y.Doc): Promise<DeviceCopy> {
    return new Promise((resolve) => {
      const copy: DeviceCopy = new DeviceCopy(name, doc, () => resolve(copy))
    })
  }

  private constructor(name: string, doc: Y.Doc, settleLoaded: () => void) {
    this.#name = name
    this.#doc = doc
    ;[this.state, this.#setState] = createSignal<DeviceState>('saving')
    this.#settleLoaded = settleLoaded
    doc.on('update', this.#onUpdate)
    queueMicrotask(() => this.#open())
  }

  /** Resolves to whether all of the document is stored. */
  async close(): Promise<boolean> {
    this.#doc.off('update', this.#onUpdate)
    // Transactions on one store end in order, so this one ends after every write.
    const last = this.#db?.transaction(UPDATES, 'readwrite')
    if (last) await new Promise((resume) => Object.assign(last, { oncomplete: resume, onabort: resume }))
    clearTimeout(this.#retry)
    this.#release()
    return this.state() === 'saved'
  }

  readonly #onUpdate = (update: Uint8Array, origin: unknown): void => {
    if (origin instanceof IndexeddbPersistence) return
    this.#write((updates) => updates.add(update))
    if (++this.#sinceCompaction >= PREFERRED_TRIM_SIZE) this.#compact()
  }

  /** Opening stores the whole document, so it also makes up for every write that failed before. */
  async #open(): Promise<void> {
    const patience = setTimeout(() => this.#reportFailure(), OPEN_PATIENCE_MS)
    try {
      const persistence = new IndexeddbPersistence(this.#name, this.#doc)
      this.#persistence = persistence
      this.#doc.off('update', persistence._storeUpdate)
      const db = await persistence._db
      const fail = (): void => void (this.#persistence === persistence && this.#fail())
      db.onabort = fail
      db.onclose = fail
      await persistence.whenSynced
      if (this.#persistence !== persistence) return
      this.#db = db
      dropEmptyUpdates(db)
      this.#write((updates) => {
        const count = updates.count()
        count.onsuccess = () => {
          this.#sinceCompaction = count.result
        }
      })
      this.#settleLoaded()
    } catch {
      this.#fail()
    } finally {
      clearTimeout(patience)
    }
  }

  #write(change: (updates: IDBObjectStore) => void): void {
    const db = this.#db
    if (!db) return
    try {
      const transaction = db.transaction(UPDATES, 'readwrite', { durability: 'strict' })
      change(transaction.objectStore(UPDATES))
      this.#writing++
      if (this.state() === 'saved') this.#setState('saving')
      transaction.oncomplete = () => {
        if (this.#db === db && --this.#writing === 0) this.#setState('saved')
      }
      transaction.commit()
    } catch {
      this.#fail()
    }
  }

  #compact(): void {
    this.#sinceCompaction = 0
    if (this.#db && this.#persistence) storeState(this.#persistence).catch(() => this.#fail())
  }

  #fail(): void {
    this.#release()
    this.#reportFailure()
    clearTimeout(this.#retry)
    this.#retry = setTimeout(() => void this.#open(), RETRY_MS)
  }

  #reportFailure(): void {
    this.#setState('failed')
    this.#settleLoaded()
  }

  #release(): void {
    this.#persistence?.destroy().catch(() => {})
    this.#persistence = undefined
    this.#db = undefined
    this.#writing = 0
  }
}
