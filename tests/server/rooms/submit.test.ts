import { expect, it } from 'vitest'
import { contentsOf } from '../../../server/rooms/documents.ts'
import { changePack } from '../../../server/rooms/pack.ts'
import { submit } from '../../../server/rooms/submit.ts'
import { ADA, BO, bundledPack, openTestRoom } from '../../support/room.ts'

async function previewed() {
  const room = await openTestRoom()
  await room.mark({ file: 'src/cart.ts', lines: [9, 9], text: 'Why?' })
  const { snapshot, brief } = await room.preview()
  const send = (changes = {}, role = 'owner') =>
    submit(room.store, room.id, { snapshot, brief: brief.id, by: ADA, ...changes }, role)
  return { room, snapshot, brief, send }
}

it('records the previewed brief as a blob of the room', async () => {
  const { room, brief, send } = await previewed()
  expect(await send()).toMatchObject({ brief: brief.id, items: 1, by: ADA, approved: true })
  expect(await contentsOf(room.store, room.id).json(brief.id)).toEqual(brief)
})

it("leaves a reviewer's brief unapproved", async () => {
  const { send } = await previewed()
  expect(await send({ by: BO }, 'reviewer')).toMatchObject({ approved: false })
})

it('returns one record however often, and however simultaneously, it is asked', async () => {
  const { room, send } = await previewed()
  const records = [...(await Promise.all([send(), send({ by: BO }), send()])), await send()]
  expect(new Set(records.map((record) => JSON.stringify(record))).size).toBe(1)
  expect((await room.ledger()).submissions).toHaveLength(1)
})

it('lets one of two different briefs win, and tells the other who was first', async () => {
  const { room, send } = await previewed()
  await room.mark({ file: 'src/tax.ts' })
  const later = await room.preview()
  const results = await Promise.allSettled([
    send(),
    send({ snapshot: later.snapshot, brief: later.brief.id }),
  ])
  expect(results.map(({ status }) => status).sort()).toEqual(['fulfilled', 'rejected'])
  expect(results.find(({ reason }) => reason).reason).toMatchObject({
    kind: 'stale',
    message: 'Ada submitted first.',
  })
})

it('keeps a mark that came after the preview pending', async () => {
  const { room, send } = await previewed()
  const late = await room.mark({ file: 'src/tax.ts' })
  await send()
  expect((await room.brief()).items).toMatchObject([{ marks: [late.id] }])
})

it.each([
  [
    'a newer revision',
    async ({ room }) => {
      room.repository.write('new.txt', 'x\n')
      await room.refresh()
    },
  ],
  ['verb pack has changed', async ({ room }) => changePack(room.store, room.id, await bundledPack('prose'))],
  ['another version of Stet', ({ snapshot }) => Object.assign(snapshot, { compiler: 99 })],
  ['do not give the brief', ({ snapshot }) => Object.assign(snapshot.threads[0], { body: 'Something else' })],
])('refuses a preview that no longer holds: %s', async (reason, spoil) => {
  const preview = await previewed()
  await spoil(preview)
  await expect(preview.send()).rejects.toMatchObject({
    kind: 'stale',
    message: expect.stringContaining(reason),
  })
  expect((await preview.room.ledger()).submissions).toEqual([])
})

it('refuses an empty review', async () => {
  await expect((await openTestRoom()).submit()).rejects.toThrow('There is nothing to submit')
})
