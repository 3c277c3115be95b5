import { expect, it } from 'vitest'
import * as Y from 'yjs'
import { exportRoom, importRoom } from '../../../server/rooms/archives.ts'
import { LIMITS } from '../../../src/core/limits.ts'
import { desk, openTestHome, shopWith } from '../../support/hosted.ts'
import { addRoom } from '../../support/room.ts'

/** One room in two homes. */
async function twoCopies() {
  const [here, there] = [await openTestHome(), await openTestHome()]
  const room = await addRoom(here.store, await shopWith('first'))
  await importRoom(there, room, await exportRoom(here.store, room.id))
  return { here, there, room, ...desk(here.store, room.id) }
}

it('tells a hub in the same process once the marks are in', async () => {
  const { here, there, room, mark } = await twoCopies()
  await mark('Late')
  const seen = []
  there.store.watch(() => seen.push(there.store.read({ room: room.id, doc: 'review' }, 0)))
  await importRoom(there, room, await exportRoom(here.store, room.id))
  expect((await seen.at(-1)).updates).toHaveLength(1)
})

it('takes nothing from an export that would put the review over its limit', async () => {
  const { here, there, room, revise } = await twoCopies()
  await revise('second')
  const large = new Y.Doc()
  large.getMap('padding').set('bytes', new Uint8Array(LIMITS.bytesPerReview))
  const archive = { ...(await exportRoom(here.store, room.id)), review: Y.encodeStateAsUpdate(large) }
  await expect(importRoom(there, room, archive).then(() => 'imported')).rejects.toMatchObject({
    kind: 'limit',
  })
  expect((await desk(there.store, room.id).ledger()).revisions).toHaveLength(1)
})
