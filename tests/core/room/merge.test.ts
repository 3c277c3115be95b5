import { expect, it } from 'vitest'
import { exportRoom } from '../../../server/rooms/archives.ts'
import { fileAt } from '../../../src/core/change/revision.ts'
import { lackedBy } from '../../../src/core/room/history.ts'
import { describeMerge, mergeHistory } from '../../../src/core/room/merge.ts'
import { verbById } from '../../../src/core/verbs/pack.ts'
import { desk, openTestHome, shopWith } from '../../support/hosted.ts'
import { addRoom, bundledPack } from '../../support/room.ts'

/** An export of revisions a and b and one brief, and a way to write histories such as `a1 b2`: a at time 1, b at 2. */
async function exported() {
  const { store } = await openTestHome()
  const { id } = await addRoom(store, await shopWith('a'))
  const room = desk(store, id)
  await room.mark('Do this')
  await room.submit()
  await room.revise('b')
  const archive = await exportRoom(store, id)
  const ids = { a: archive.history.revisions[0].id, b: archive.history.revisions[1].id, c: 'c'.repeat(64) }
  const entry = ([title, time]) => ({ id: ids[title], title, createdAt: Number(time) })
  const history = (revisions: string) => ({
    ...archive.history,
    revisions: revisions.split(' ').map(entry),
    submissions: [],
  })
  return { archive, history }
}

it.each([
  ['adds a later revision', 'a1', 'a1 b2', 'a1 b2'],
  ["keeps the room's own later revision as the latest", 'a1 c3', 'a1 b2', 'a1 b2 c3'],
  ['counts once what both sides read by themselves', 'a1 b3', 'a1 b2', 'a1 b3'],
  ['follows a change that was made and taken back', 'a1', 'a1 b2 a3', 'a1 b2 a3'],
  ['follows a change that was taken back', 'a1 b2', 'a1 b2 a3', 'a1 b2 a3'],
  ['keeps the order of a new room whose clock was set back', undefined, 'a5 b2', 'a5 b2'],
])('%s', async (_, own, theirs, expected) => {
  const { archive, history } = await exported()
  const merge = await mergeHistory(own && history(own), { ...archive, history: history(theirs) })
  expect(merge.history.revisions).toEqual(history(expected).revisions)
  expect(lackedBy(merge.history, history(theirs))).toBeUndefined()
})

it('returns the same history when there is nothing to add', async () => {
  const { archive } = await exported()
  expect((await mergeHistory(archive.history, archive)).history).toBe(archive.history)
})

it("keeps the room's pack, and takes over the verbs that the other side's marks may use", async () => {
  const { archive } = await exported()
  const own = { ...archive.history, pack: await bundledPack('prose') }
  expect(verbById(own.pack, 'security')).toBeUndefined()
  const { history } = await mergeHistory(own, archive)
  expect(history.pack.name).toBe('prose')
  expect(verbById(history.pack, 'security')).toMatchObject({ retired: true })
  expect((await mergeHistory(history, archive)).history).toBe(history)
})

it('leaves out a revision that lacks one file, and says so', async () => {
  const { archive } = await exported()
  const { revision } = await shopWith('b')
  archive.blobs.delete(fileAt(revision, 'note.txt').new.blob)
  const merge = await mergeHistory(undefined, archive)
  expect(merge.history.revisions).toHaveLength(1)
  expect(merge.blobs.has(revision.id)).toBe(false)
  expect(describeMerge(merge, 1)).toMatch(/^Imported 1 new mark, 1 revision and 1 brief. Left out, .*: 1 of/)
})

it.each([
  ['another mark', ({ marks }) => ({ marks: [['other', marks[0][1]]] })],
  ['one mark more', ({ marks }) => ({ marks: [...marks, ['other', marks[0][1]]] })],
  ['another revision', () => ({ revision: 'c'.repeat(64) })],
  ['a blob that is no brief', ({ revision }) => ({ brief: revision })],
])('leaves out a submission that claims %s', async (_, claim) => {
  const { archive } = await exported()
  const submissions = archive.history.submissions.map((entry) => ({ ...entry, ...claim(entry) }))
  const merge = await mergeHistory(undefined, { ...archive, history: { ...archive.history, submissions } })
  expect(merge).toMatchObject({ unproven: 1, history: { submissions: [] } })
})

it('makes no room from an export without a whole revision', async () => {
  const { archive } = await exported()
  await expect(mergeHistory(undefined, { ...archive, blobs: new Map() })).rejects.toThrow('no whole revision')
})
