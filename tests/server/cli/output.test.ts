import { spawnSync } from 'node:child_process'
import { once } from 'node:events'
import { closeSync, openSync, readFileSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { text } from 'node:stream/consumers'
import { expect, it } from 'vitest'
import { newRoom } from '../../../server/rooms/revisions.ts'
import { STET_BIN } from '../../support/build.ts'
import { openTestHome } from '../../support/hosted.ts'
import { temporaryDirectory } from '../../support/repository.ts'
import { Stet } from '../../support/stet.ts'

function listRoomsInto(flags: 'w' | 'r') {
  const home = temporaryDirectory()
  const file = join(home, 'rooms.json')
  writeFileSync(file, '')
  const stdout = openSync(file, flags)
  const { status, stderr } = spawnSync(process.execPath, [STET_BIN, 'rooms', '--json'], {
    cwd: home,
    env: { ...process.env, HOME: home, STET_HOME: home },
    stdio: ['ignore', stdout, 'pipe'],
  })
  closeSync(stdout)
  return [status, String(stderr), readFileSync(file, 'utf8')]
}

it('writes a result to the file that it is redirected to', () => {
  expect(listRoomsInto('w')).toEqual([0, '', '{"rooms":[]}\n'])
})

it('fails when that file takes nothing', () => {
  expect(listRoomsInto('r')).toEqual([1, expect.stringMatching(/^Stet cannot write its output/), ''])
})

it('takes a reader that stops early for no failure', async () => {
  const child = new Stet(temporaryDirectory()).spawn(['rooms', '--json'])
  child.stdout.destroy()
  expect(await Promise.all([once(child, 'exit'), text(child.stderr)])).toEqual([[0, null], ''])
})

it('reports a failure that it did not foresee in one line, and with a stack only when asked', async () => {
  const stet = new Stet(temporaryDirectory())
  const { store } = await openTestHome(stet.home)
  await store.createRoom(
    newRoom('garbled', { worktree: stet.dir, branch: null, target: null }),
    Buffer.from([255]),
  )
  expect(await stet.run(['marks'])).toEqual({
    status: 1,
    stdout: '',
    stderr: expect.stringMatching(/^Stet failed unexpectedly \(.*STET_DEBUG=1.*\n$/),
  })
  const { stderr } = await new Stet(stet.dir, stet.home, { STET_DEBUG: '1' }).run(['marks'])
  expect(stderr).toMatch(/\n +at /)
})
