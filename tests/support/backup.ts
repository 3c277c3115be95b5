import { copyFileSync, rmSync } from 'node:fs'
import { join } from 'node:path'
import Database from 'better-sqlite3'
import { temporaryDirectory } from './repository.ts'

/** Call it while nothing has the home open. */
export function loseDatabase(home: string) {
  for (const suffix of ['', '-wal', '-shm']) rmSync(join(home, `stet.db${suffix}`), { force: true })
}

/** Copies a home's database, in use or not, and returns the way to put the copy back. */
export async function backUp(home: string) {
  const copy = join(temporaryDirectory(), 'backup.db')
  const db = new Database(join(home, 'stet.db'))
  await db.backup(copy)
  db.close()
  return () => {
    loseDatabase(home)
    copyFileSync(copy, join(home, 'stet.db'))
  }
}
