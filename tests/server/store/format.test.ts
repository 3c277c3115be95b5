import { copyFileSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { describe, expect, it } from 'vitest'
import { exportRoom } from '../../../server/rooms/archives.ts'
import { MIGRATIONS, openDatabase } from '../../../server/store/sqlite-database.ts'
import { hashBytes } from '../../../src/core/hash.ts'
import { mergeHistory } from '../../../src/core/room/merge.ts'
import { ROOT } from '../../support/build.ts'
import { desk, openTestHome } from '../../support/hosted.ts'
import { expectRefusal } from '../../support/refusal.ts'
import { temporaryDirectory } from '../../support/repository.ts'
import { Stet } from '../../support/stet.ts'

// Written by Stet 0.1.0. They stand for what users have on disk, so they are never made again.
const STORE = join(ROOT, 'tests', 'fixtures', 'format-1', 'store.db')
const EXPORT = join(ROOT, 'tests', 'fixtures', 'format-1', 'export.stet')

function withFormat1Store() {
  const stet = new Stet(temporaryDirectory())
  const file = join(stet.home, 'stet.db')
  copyFileSync(STORE, file)
  return { stet, file }
}

async function inspect(file: string, migrations: readonly string[]) {
  const db = await openDatabase(file, migrations)
  const found = {
    format: db.pragma('user_version', { simple: true }),
    rooms: db.prepare('SELECT * FROM rooms').all(),
  }
  db.close()
  return found
}

describe('format 1', () => {
  async function expectWhole(stet: Stet) {
    const [{ id }] = (await stet.json('rooms', '--all')).rooms
    expect((await stet.json('marks', '--room', id)).marks).toMatchObject([
      {
        file: 'docs/coupons.md',
        lines: [3, 3],
        state: 'pending',
        replace: 'A coupon is taken off before tax.',
      },
      { file: 'docs/coupons.md', lines: [4, 4], state: 'withdrawn', withdrawal: 'removed' },
      {
        file: 'src/cart.ts',
        lines: [10, 10],
        placement: 'exact',
        state: 'submitted',
        author: 'Ada',
        text: 'This drops the quantity.',
        replies: [{ author: 'Bo', text: 'Ja, größer als gedacht 🐛' }],
      },
    ])
    const { store } = await openTestHome(stet.home)
    const archive = await exportRoom(store, id)
    expect([...archive.blobs.values()].map(hashBytes)).toEqual([...archive.blobs.keys()])
    expect(await mergeHistory(undefined, archive)).toMatchObject({
      unproven: 0,
      added: { revisions: { length: 2 }, submissions: { length: 1 } },
    })
    expect(await desk(store, id).submit()).toMatchObject({ items: 1 })
  }

  it('opens whole as a store', () => expectWhole(withFormat1Store().stet))

  it('opens whole as an export', async () => {
    const stet = new Stet(temporaryDirectory())
    await stet.json('import', EXPORT)
    await expectWhole(stet)
  })
})

describe('migrations', () => {
  const LATER = [
    ...MIGRATIONS,
    'ALTER TABLE rooms ADD runs INTEGER DEFAULT 0',
    'UPDATE rooms SET runs = runs + 1',
  ]

  it('run in order and once each, and keep what was there', async () => {
    const { file } = withFormat1Store()
    const { rooms } = await inspect(file, MIGRATIONS)
    const migrated = { format: LATER.length, rooms: [{ ...rooms[0], runs: 1 }] }
    expect(await Promise.all([inspect(file, LATER), inspect(file, LATER)])).toEqual([migrated, migrated])
    expect(await inspect(file, LATER)).toEqual(migrated)
  })

  it('leave the old format as it was when one fails', async () => {
    const { file } = withFormat1Store()
    const before = await inspect(file, MIGRATIONS)
    await expect(openDatabase(file, [...LATER, 'UPDATE absent SET x = 1'])).rejects.toThrow('no such table')
    expect(await inspect(file, MIGRATIONS)).toEqual(before)
  })

  it('give one store and one key to several first runs at once', async () => {
    const stet = new Stet(temporaryDirectory())
    writeFileSync(join(stet.dir, 'plan.md'), 'A plan\n')
    await Promise.all([1, 2, 3, 4].map(() => stet.json('new', 'plan.md')))
    expect((await stet.json('rooms')).rooms).toHaveLength(4)
  })
})

describe('a store that cannot be used is refused, and keeps its bytes', () => {
  async function expectUntouched(stet: Stet, names: string[], message: RegExp) {
    const hashes = () => names.map((name) => hashBytes(readFileSync(join(stet.home, name))))
    const before = hashes()
    await expectRefusal(stet, ['rooms'], message)
    expect(hashes()).toEqual(before)
  }
  const NEWER = /^A newer version of Stet wrote .*stet.db. Update Stet/

  it('when its format is newer', async () => {
    const { stet, file } = withFormat1Store()
    await inspect(file, [...MIGRATIONS, 'CREATE TABLE later (id TEXT)'])
    await expectUntouched(stet, ['stet.db'], NEWER)
  })

  it('when the newer Stet was killed, and left its log behind', async () => {
    const { file } = withFormat1Store()
    const db = await openDatabase(file, [...MIGRATIONS, 'CREATE TABLE later (id TEXT)'])
    const stet = new Stet(temporaryDirectory())
    for (const suffix of ['', '-wal']) copyFileSync(`${file}${suffix}`, join(stet.home, `stet.db${suffix}`))
    db.close()
    await expectUntouched(stet, ['stet.db', 'stet.db-wal'], NEWER)
  })

  it('when it is no database', async () => {
    const { stet, file } = withFormat1Store()
    writeFileSync(file, 'Some other file, by mistake. '.repeat(10))
    await expectUntouched(stet, ['stet.db'], /stet.db is damaged. Restore it from a backup/)
  })
})

it('says so when a folder stands in the place of the store', async () => {
  const stet = new Stet(temporaryDirectory())
  mkdirSync(join(stet.home, 'stet.db'))
  await expectRefusal(stet, ['rooms'], /may not write to .*stet.db. Check its permissions/)
})
