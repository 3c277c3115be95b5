import { readdirSync, readFileSync } from 'node:fs'
import { dirname, join, sep } from 'node:path'
import { gunzipSync } from 'node:zlib'
import { afterAll, beforeAll, expect, it } from 'vitest'
import { hashBytes } from '../../../src/core/hash.ts'
import { STET_BIN } from '../../support/build.ts'
import { repositoryAt, temporaryDirectory } from '../../support/repository.ts'
import { type Served, Stet, secretOf, stopAll } from '../../support/stet.ts'
import { ask } from '../../support/visitor.ts'

const APP = join(dirname(STET_BIN), '..', 'app')
const FILES = readdirSync(APP, { recursive: true, encoding: 'utf8' }).filter((name) => /\.\w+$/.test(name))
const SCRIPT = FILES.find((name) => name.endsWith('.js'))
const TEXT = Buffer.from('The same line again.\n'.repeat(500))
const FROM_AFAR = { host: 'review.example', 'accept-encoding': 'gzip, deflate, br' }
let served: Served

const get = (file: string, headers = {}) => ask(served.port, `/${file.split(sep).join('/')}`, { headers })

beforeAll(async () => {
  const folder = repositoryAt(temporaryDirectory())
  folder.write('long.txt', TEXT)
  served = await new Stet(folder.dir).open('long.txt', '--public-url', 'http://review.example')
})
afterAll(stopAll)

it('serves every file of the build as it is, with its type', async () => {
  for (const file of FILES) {
    const { bytes, headers } = await get(file, { 'accept-encoding': 'gzip' })
    expect(bytes.equals(readFileSync(join(APP, file))), file).toBe(true)
    expect(headers['content-type'], file).not.toBe('application/octet-stream')
  }
})

it('compresses the app for a browser on another machine, each time that it asks', async () => {
  for (const { bytes, headers } of [await get(SCRIPT, FROM_AFAR), await get(SCRIPT, FROM_AFAR)]) {
    expect(headers).toMatchObject({ 'content-encoding': 'gzip', vary: 'accept-encoding' })
    expect(gunzipSync(bytes).equals(readFileSync(join(APP, SCRIPT)))).toBe(true)
  }
})

it.each(['identity', 'br, gzip;q=0'])(
  'compresses nothing for a client that accepts "%s"',
  async (accepted) => {
    const { headers } = await get(SCRIPT, { ...FROM_AFAR, 'accept-encoding': accepted })
    expect(headers).not.toHaveProperty('content-encoding')
  },
)

it("compresses a room's blobs, alone or in a batch, and not the answer that holds its secrets", async () => {
  const headers = { ...FROM_AFAR, authorization: `Bearer ${secretOf(served.links.owner)}` }
  const [room, id] = [`/api/rooms/${served.room}`, hashBytes(TEXT)]
  const answers = [
    await ask(served.port, `${room}/blobs/${id}`, { headers }),
    await ask(served.port, `${room}/blobs`, { method: 'POST', headers, body: { ids: [id] } }),
  ]
  for (const answer of answers) {
    expect(answer.headers).toMatchObject({
      'content-encoding': 'gzip',
      'content-type': 'application/octet-stream',
      'cache-control': 'no-store',
    })
    expect(gunzipSync(answer.bytes).includes(TEXT)).toBe(true)
  }
  expect((await ask(served.port, room, { headers })).json.role).toBe('owner')
})
