import type Database from 'better-sqlite3'
import type { Id } from '../../src/core/id.ts'
import type { Log, LogTail } from './store.ts'

/** A log's updates after the position `$after`, from the last one backwards. */
const CHAIN = `WITH RECURSIVE chain (id, previous, position) AS (
  SELECT id, previous, updates.position FROM logs JOIN updates ON id = last
    WHERE room = $room AND doc = $doc AND updates.position > $after
  UNION ALL
  SELECT updates.id, updates.previous, updates.position FROM chain JOIN updates ON updates.id = chain.previous
    WHERE updates.position > $after
)`

interface End {
  readonly position: number
  readonly last: number | null
}

type Statements = Record<
  'start' | 'insert' | 'advance' | 'eraseBefore' | 'replace' | 'remove',
  Database.Statement
> & {
  readonly end: Database.Statement<[Id, string], End>
  readonly read: Database.Statement<[object], { position: number; bytes: Uint8Array }>
}

function prepare(db: Database.Database): Statements {
  return {
    start: db.prepare("INSERT INTO logs (room, doc) VALUES ($room, 'review'), ($room, 'ledger')"),
    end: db.prepare('SELECT position, last FROM logs WHERE room = ? AND doc = ?'),
    insert: db.prepare('INSERT INTO updates (previous, position, bytes) VALUES (?, ?, ?)'),
    advance: db.prepare('UPDATE logs SET position = ?, last = ? WHERE room = ? AND doc = ?'),
    read: db.prepare(`${CHAIN} SELECT chain.position, bytes FROM chain CROSS JOIN updates USING (id)`),
    eraseBefore: db.prepare(
      `${CHAIN} DELETE FROM updates WHERE id IN (SELECT id FROM chain WHERE position < $before)`,
    ),
    replace: db.prepare(
      `${CHAIN} UPDATE updates SET previous = NULL, bytes = $bytes WHERE id IN (SELECT id FROM chain WHERE position = $after + 1)`,
    ),
    remove: db.prepare('DELETE FROM logs WHERE room = ?'),
  }
}

/**
 * The logs of all rooms, in one table that only grows at its end, where each update names the one before it. With an
 * index by room, a commit would write a page for each room in it. Writes belong inside the caller's transaction.
 */
export class SqliteLogs {
  readonly #statements: Statements

  constructor(db: Database.Database) {
    this.#statements = prepare(db)
  }

  start(room: Id): void {
    this.#statements.start.run({ room })
  }

  endOf({ room, doc }: Log): number {
    return this.#statements.end.get(room, doc)?.position ?? 0
  }

  /** Returns the update's position. A room that was deleted has no log, and the update is dropped. */
  append({ room, doc }: Log, update: Uint8Array): number {
    const end = this.#statements.end.get(room, doc)
    if (!end) return 1
    const { lastInsertRowid } = this.#statements.insert.run(end.last, end.position + 1, update)
    this.#statements.advance.run(end.position + 1, lastInsertRowid, room, doc)
    return end.position + 1
  }

  read({ room, doc }: Log, after: number): LogTail {
    const rows = this.#statements.read.all({ room, doc, after }).sort((a, b) => a.position - b.position)
    return { updates: rows.map(({ bytes }) => bytes), position: rows.at(-1)?.position ?? after }
  }

  /** If that position is gone, another process has compacted further, and what it wrote holds all of this. */
  compact({ room, doc }: Log, position: number, merged: Uint8Array): void {
    this.#statements.eraseBefore.run({ room, doc, after: 0, before: position })
    this.#statements.replace.run({ room, doc, after: position - 1, bytes: merged })
  }

  erase(room: Id): void {
    for (const doc of ['review', 'ledger'])
      this.#statements.eraseBefore.run({ room, doc, after: 0, before: Number.MAX_SAFE_INTEGER })
    this.#statements.remove.run(room)
  }
}
