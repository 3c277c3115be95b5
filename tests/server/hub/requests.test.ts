import { randomBytes } from 'node:crypto'
import { writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { afterEach, expect, it } from 'vitest'
import { blobsOf } from '../../../src/core/change/revision.ts'
import { hashBytes } from '../../../src/core/hash.ts'
import { LIMITS } from '../../../src/core/limits.ts'
import { BLOBS_PER_BATCH, decodeBlobs } from '../../../src/core/room/blob-batch.ts'
import { hostRoom } from '../../support/hosted.ts'
import { temporaryDirectory } from '../../support/repository.ts'
import { Stet, stopAll } from '../../support/stet.ts'
import { Visitor } from '../../support/visitor.ts'

const CHUNKED = { 'transfer-encoding': 'chunked' }

afterEach(stopAll)

async function fetchBatch(visitor: Visitor, ids: string[]) {
  const { bytes } = await visitor.ask('POST', '/blobs', { ids: ids.slice(0, BLOBS_PER_BATCH) })
  return decodeBlobs(new Uint8Array(bytes))
}

it('serves a revision of 10,000 files, in batches', async () => {
  const stet = new Stet(temporaryDirectory())
  for (let index = 0; index < 10_000; index++)
    writeFileSync(join(stet.dir, `${index}.txt`), `File ${index}\n`)
  const viewer = Visitor.by((await stet.open('.')).links.viewer)
  const [{ revision: id }] = (await stet.json('rooms')).rooms
  const manifest = JSON.parse(String((await viewer.ask('GET', `/blobs/${id}`)).bytes))
  expect(manifest.files).toHaveLength(10_000)

  const wanted = [...new Set(blobsOf({ ...manifest, id }))]
  const fetched = []
  while (fetched.length < wanted.length)
    fetched.push(...(await fetchBatch(viewer, wanted.slice(fetched.length))))
  expect(fetched.map(hashBytes)).toEqual(wanted)
  expect(wanted).toHaveLength(10_001)
})

it('ends a batch early once it is large', async () => {
  const { as, home, room } = await hostRoom()
  const blobs = [1, 2, 3].map(() => randomBytes(3 * 2 ** 20))
  const ids = blobs.map(hashBytes)
  await home.store.addBlobs(room.id, new Map(blobs.map((bytes, index) => [ids[index], bytes])))
  expect((await fetchBatch(as('viewer'), ids)).map(hashBytes)).toEqual(ids.slice(0, 2))
})

it('reads a body of unstated length, as a proxy or tunnel may send it', async () => {
  const { as, mark, preview } = await hostRoom()
  await mark('Do this')
  const request = await preview()
  const answer = await as('reviewer').ask('POST', '/submissions', request, CHUNKED)
  expect(answer.json).toMatchObject({ brief: request.brief })
})

it.each([
  ['/blobs', '{', /not JSON/],
  ['/blobs', { ids: [] }, /malformed \(ids: /],
  ['/blobs', { ids: Array(BLOBS_PER_BATCH + 1).fill('0'.repeat(64)) }, /malformed \(ids: /],
  ['/submissions', {}, /malformed \(snapshot: /],
  ['/links/guest', undefined, /malformed/],
  ['/restore', 'text', /not a zip file/],
])('says what is wrong with a bad request to %s', async (path, body, cause) => {
  const { status, json } = await (await hostRoom()).as('owner').ask('POST', path, body)
  expect([status, json.error.cause]).toEqual([400, expect.stringMatching(cause)])
})

it.each([
  ['/blobs', 2 ** 20],
  ['/submissions', LIMITS.bytesPerReview],
  ['/restore', LIMITS.bytesPerArchive],
])('refuses too long a body for %s before it arrives', async (path, limit) => {
  const headers = { 'content-length': `${limit + 1}` }
  const answer = await (await hostRoom()).as('owner').ask('POST', path, '', headers)
  expect(answer).toMatchObject({ status: 413, json: { error: { kind: 'limit' } } })
})

it('refuses too long a body of unstated length', async () => {
  const answer = await (await hostRoom()).as('viewer').ask('POST', '/blobs', ' '.repeat(2 ** 20 + 1), CHUNKED)
  expect(answer.status).toBe(413)
})

it('takes a request that is cut off for no failure of its own', async () => {
  const errors = []
  const { as } = await hostRoom({ onError: (error) => errors.push(error) })
  const sending = await as('owner').startPost('/restore')
  await new Promise((resolve) => sending.write('PK', resolve))
  await new Promise((resolve) => sending.destroy().on('close', resolve))
  await as('owner').join()
  expect(errors).toEqual([])
})

it('tells a stale preview to look again', async () => {
  const { as, mark, preview, revise } = await hostRoom()
  await mark('Do this')
  const request = await preview()
  await revise('second')
  const answer = await as('owner').ask('POST', '/submissions', request)
  expect(answer).toMatchObject({ status: 409, json: { error: { kind: 'stale' } } })
})

it('tells its terminal about a failure of its own, and the visitor only that there was one', async () => {
  const errors = []
  const { as, home } = await hostRoom({ onError: (error) => errors.push(error) })
  await home.store.close()
  const { status, json } = await as('viewer').ask()
  expect([status, json.error.cause]).toEqual([500, 'The hub failed.'])
  await expect(as('viewer').connect()).rejects.toThrow('socket hang up')
  expect(errors).toHaveLength(2)
})
