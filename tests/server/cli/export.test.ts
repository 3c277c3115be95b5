import { readdirSync, readFileSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { buffer } from 'node:stream/consumers'
import { strToU8, zipSync } from 'fflate'
import { afterEach, expect, it } from 'vitest'
import { desk, openTestHome, shopWith } from '../../support/hosted.ts'
import { expectRefusal } from '../../support/refusal.ts'
import { temporaryDirectory } from '../../support/repository.ts'
import { addRoom } from '../../support/room.ts'
import { createShop } from '../../support/shop.ts'
import { Stet, stopAll } from '../../support/stet.ts'
import { Visitor } from '../../support/visitor.ts'

afterEach(stopAll)

/** A room with a submitted and a pending mark and two revisions, its export, and another person's empty home. */
async function exported() {
  const [stet, other] = [new Stet(temporaryDirectory()), new Stet(temporaryDirectory())]
  const { store } = await openTestHome(stet.home)
  const { id } = await addRoom(store, await shopWith('first'))
  const room = desk(store, id)
  await room.mark('Done', { file: 'src/cart.ts', lines: [9, 9] })
  await room.submit()
  await room.revise('second')
  await room.mark('Open', { file: 'src/tax.ts', lines: [2, 2] })
  const { file } = await stet.json('export', '--room', id)
  const roomOfOther = async () => desk((await openTestHome(other.home)).store, id)
  return { stet, other, id, room, file, roomOfOther }
}

it('carries a room with its history to another home, where a second import changes nothing', async () => {
  const { stet, other, id, room, file, roomOfOther } = await exported()
  expect(file).toBe(join(stet.dir, `${id}.stet`))
  expect(await other.json('import', file)).toEqual({
    room: id,
    marks: 2,
    revisions: 2,
    briefs: 1,
    unproven: 0,
  })
  expect(await other.text(['brief'])).toBe(await stet.text(['brief', '--room', id]))

  const copy = await roomOfOther()
  const [original, ledger] = [await room.ledger(), await copy.ledger()]
  expect(ledger).toMatchObject({
    revisions: original.revisions,
    submissions: [{ ...original.submissions[0], approved: false, restored: true }],
  })
  expect(await other.text(['import', file])).toMatch(
    /^Imported 0 new marks, 0 revisions and 0 briefs.\nOpen it/,
  )
  expect(await copy.ledger()).toEqual(ledger)
  expect(await copy.states()).toEqual({ Done: 'submitted', Open: 'pending' })
})

it('merges two copies that have both moved on, through a pipe, and no finished mark becomes pending', async () => {
  const { stet, other, id, room, file, roomOfOther } = await exported()
  await other.json('import', file)
  const copy = await roomOfOther()
  await copy.mark('Theirs')
  await copy.submit()
  await room.revise('third')
  await room.mark('Ours')

  const send = async (from: Stet, to: Stet) =>
    to.text(['import', '-'], await buffer(from.spawn(['export', '-', '--room', id]).stdout))
  expect(await send(other, stet)).toMatch(/^Imported 1 new mark, 0 revisions and 1 brief/)
  expect(await send(stet, other)).toMatch(/^Imported 1 new mark, 1 revision and 0 briefs/)
  expect(await room.states()).toEqual({
    Done: 'submitted',
    Open: 'submitted',
    Theirs: 'submitted',
    Ours: 'pending',
  })
  expect(await copy.preview()).toEqual(await room.preview())
  expect((await room.ledger()).submissions).toMatchObject([{ approved: true }, { approved: false }])
})

it('opens an imported room without a repository, and refreshes it once it has a target', async () => {
  const { other, id, file } = await exported()
  await other.json('import', file)
  await expectRefusal(other, ['refresh'], /was imported, so it has no target. Give it one/)
  const served = await other.open('--room', id)
  expect((await Visitor.by(served.links.viewer).join()).doc.getMap('marks').size).toBe(2)

  const inShop = new Stet(createShop().dir, other.home)
  await inShop.open('--room', id, 'src')
  expect(await inShop.json('refresh')).toMatchObject({ room: id, changed: false })
})

it('refuses a damaged, cut-off, newer or missing file, and takes nothing from it', async () => {
  const { other, file } = await exported()
  const whole = readFileSync(file)
  const newer = zipSync({ 'room.json': strToU8('{"format": "stet-room", "version": 2}') })
  for (const [bytes, message] of [
    [Buffer.from(whole).fill(0, 600, 610), /not a whole Stet export: .* Export the room again/],
    [whole.subarray(0, -100), /is cut off/],
    [newer, /A newer version of Stet made this export. Update Stet/],
  ]) {
    await expectRefusal(other, ['import', '-'], message, bytes)
  }
  await expectRefusal(other, ['import', 'absent.stet'], /no file or folder absent.stet/)
  expect(await (await openTestHome(other.home)).store.rooms()).toEqual([])
})

it('overwrites a file only when told to', async () => {
  const { stet, id, file } = await exported()
  writeFileSync(file, 'Mine')
  await expectRefusal(stet, ['export', '--room', id], /is already there. Name another file, or add --force/)
  await expectRefusal(stet, ['export', '--room', id, 'absent/room.stet'], /cannot write .*room.stet/)
  await expectRefusal(stet, ['export', '--room', id, '--force', '.'], /is not a file/)
  expect(readFileSync(file, 'utf8')).toBe('Mine')
  expect(await stet.text(['export', '--room', id, '--force'])).toBe(`Exported room ${id} to ${file}.\n`)
  expect(readFileSync(file, 'latin1')).toMatch(/^PK/)
  expect(readdirSync(stet.dir)).toEqual([`${id}.stet`])
})
