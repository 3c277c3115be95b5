import { join } from 'node:path'
import { afterEach, expect, test } from 'vitest'
import * as Y from 'yjs'
import { SqliteStore } from '../../../server/store/sqlite-store.ts'
import { Review } from '../../../src/core/marks/review.ts'
import { createShop } from '../../support/shop.ts'
import { type Served, Stet, secretOf, stopAll } from '../../support/stet.ts'
import { closeClients, SyncClient } from '../../support/sync-client.ts'
import { readReview } from './hub.ts'
import { addMarks } from './marks.ts'

afterEach(async () => {
  closeClients()
  await stopAll()
})

function doorOf({ port, room, links }: Served) {
  return { port, room, secret: secretOf(links.reviewer) }
}

test('marks that commands and a client add at the same moment are all kept', async () => {
  const stet = new Stet(createShop().dir)
  const client = await SyncClient.join(doorOf(await stet.open()))
  const review = new Review(client.doc)

  let isRunning = true
  const commands = Promise.all(
    [1, 2, 3].map((line) => stet.mark({ file: 'src/cart.ts', lines: [line, line], text: 'Why?' })),
  ).finally(() => {
    isRunning = false
  })
  const keepMarking = async () => {
    const ids: string[] = []
    for (; isRunning; await client.saved()) ids.push(...addMarks(review, 1))
    return ids
  }
  const [byCommands, byClient] = await Promise.all([commands.then((ids) => ids.flat()), keepMarking()])

  const all = [...byClient, ...byCommands].sort()
  await client.until(() => review.threads.size === all.length)
  expect(byCommands).toHaveLength(3)
  expect([...review.threads.keys()].sort()).toEqual(all)
  expect((await stet.marks()).map(({ id }) => id).sort()).toEqual(all)
})

test('two hubs on one store serve one room', async () => {
  const stet = new Stet(createShop().dir)
  const first = await stet.open()
  const second = await stet.open('--room', first.room)
  expect(second.port).not.toBe(first.port)
  const clients = [await SyncClient.join(doorOf(first)), await SyncClient.join(doorOf(second))]
  for (let round = 0; round < 25; round++) {
    for (const [index, client] of clients.entries()) client.doc.getText('text').insert(round, 'ab'[index])
    await Promise.all(clients.map((client) => client.saved()))
  }
  for (const client of clients) await client.until(() => client.doc.getText('text').length === 50)
  expect(clients[0].doc.getText('text').toString()).toBe(clients[1].doc.getText('text').toString())
})

const KILLS = 20
const WRITERS = 6

/**
 * Writes without a pause and without waiting for the hub. Step `n` sets a key, and every third also deletes one, which
 * leaves the state vector unchanged. Receipt `n` vouches for the steps up to `n`.
 */
function keepWriting(client: SyncClient, name: string) {
  let step = 0
  const writing = setInterval(() => {
    if (!client.provider.synced) return
    client.notes.set(`${name} ${++step}`, 'x'.repeat(200))
    if (step % 3 === 0) client.notes.delete(`${name} ${step - 1}`)
    client.askForReceipt()
  }, 1)
  return () => clearInterval(writing)
}

function acknowledged({ receipt }: SyncClient, name: string) {
  const steps = Array.from({ length: receipt }, (_, index) => index + 1)
  return {
    kept: steps.filter((step) => step % 3 !== 2).map((step) => `${name} ${step}`),
    deleted: steps.filter((step) => step % 3 === 0).map((step) => `${name} ${step - 1}`),
  }
}

test(`nothing acknowledged or shown is lost when the hub is killed under load, ${KILLS} times`, async () => {
  const stet = new Stet(createShop().dir)
  const { room } = await stet.json('new')

  for (let kill = 0; kill < KILLS; kill++) {
    const served = await stet.open('--room', room)
    const joinRoom = () => SyncClient.join(doorOf(served))
    const watcher = await joinRoom()
    const writers = await Promise.all(Array.from({ length: WRITERS }, joinRoom))
    const nameOf = (index: number) => `${kill} ${index}`
    const stops = writers.map((writer, index) => keepWriting(writer, nameOf(index)))
    for (const writer of writers) await writer.until(() => writer.receipt >= 10 + kill)

    // In turn at the three moments when the hub has just vouched for something, and a crash would hurt most.
    const joiner = new SyncClient(doorOf(served))
    const [{ receipt }, { size }] = [writers[0], watcher.notes]
    const moments = [
      () => watcher.until(() => watcher.notes.size > size),
      () => writers[0].until(() => writers[0].receipt > receipt),
      () => joiner.synced(),
    ]
    await moments[kill % moments.length]()
    const everyone = [watcher, joiner, ...writers]
    for (const { provider } of everyone) provider.shouldConnect = false
    await served.stop('SIGKILL')
    for (const stop of stops) stop()
    for (const client of everyone) await client.until(() => !client.provider.wsconnected)

    const store = await SqliteStore.open(join(stet.home, 'stet.db'))
    const stored = await readReview(store, room).finally(() => store.close())
    const notes = stored.getMap('notes')
    for (const [index, writer] of writers.entries()) {
      const { kept, deleted } = acknowledged(writer, nameOf(index))
      expect(kept.filter((key) => !notes.has(key))).toEqual([])
      expect(deleted.filter((key) => notes.has(key))).toEqual([])
    }
    for (const reader of [watcher, joiner]) {
      expect(Y.snapshotContainsUpdate(Y.snapshot(stored), Y.encodeStateAsUpdate(reader.doc))).toBe(true)
    }
    closeClients()
  }
}, 180_000)
