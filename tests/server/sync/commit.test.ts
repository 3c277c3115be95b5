import { describe, expect, test, vi } from 'vitest'
import * as Y from 'yjs'
import { changeReview, loadReview } from '../../../server/rooms/documents.ts'
import { CLOSE } from '../../../src/core/room/protocol.ts'
import { messages, RawClient, SyncClient } from '../../support/sync-client.ts'
import { startSync, updateOf } from './hub.ts'

describe('clients of one room', () => {
  test('agree with each other and the store after typing in one text at once', async () => {
    const hub = await startSync()
    const clients = [await SyncClient.join(hub.door), await SyncClient.join(hub.door)]
    for (let round = 0; round < 20; round++) {
      for (const [index, client] of clients.entries()) client.doc.getText('text').insert(round, 'ab'[index])
      if (round % 3 === 0) await clients[round % 2].saved()
    }
    for (const client of clients) await client.until(() => client.doc.getText('text').length === 40)

    const stored = (await hub.stored()).getText('text').toString()
    expect([...stored].sort().join('')).toBe('a'.repeat(20) + 'b'.repeat(20))
    expect(clients.map(({ doc }) => doc.getText('text').toString())).toEqual([stored, stored])
  })

  test('keep what both did offline, and a deletion stays when an old replica returns', async () => {
    const hub = await startSync()
    const [ada, bo] = [await SyncClient.join(hub.door), await SyncClient.join(hub.door)]
    ada.notes.set('old', 0)
    await bo.until(() => bo.notes.has('old'))
    await bo.drop()
    bo.notes.set('bo', 2)
    ada.notes.set('ada', 1)
    ada.notes.delete('old')
    await ada.saved()

    bo.provider.connect()
    await bo.saved()
    await ada.drained()
    const both = { ada: 1, bo: 2 }
    expect([ada.notes.toJSON(), bo.notes.toJSON(), await hub.storedNotes()]).toEqual([both, both, both])
  })

  test('may repeat the start of a word that the hub has, in one item with its end', async () => {
    const hub = await startSync()
    const [writer, doc] = [await RawClient.join(hub.door), new Y.Doc()]
    for (const syllable of ['proof', 'reader']) {
      doc.getText('text').insert(doc.getText('text').length, syllable)
      writer.send(messages.backlog(Y.encodeStateAsUpdate(doc)))
      await writer.saved()
    }
    expect((await hub.stored()).getText('text').toString()).toBe('proofreader')
  })

  test('get updates of every size that a WebSocket header tells apart', async () => {
    const hub = await startSync()
    const [ada, bo] = [await SyncClient.join(hub.door), await SyncClient.join(hub.door)]
    const sizes = [90, 65_495].flatMap((from) => Array.from({ length: 30 }, (_, index) => from + index))
    for (const size of sizes) {
      ada.notes.set(`${size}`, 'x'.repeat(size))
      await bo.until(() => bo.notes.has(`${size}`))
    }
    expect([...bo.notes.values()].map((text) => String(text).length)).toEqual(sizes)
  })

  test('get what was committed together as one message, and a sole author gets no echo', async () => {
    const hub = await startSync()
    const [author, reader] = [await RawClient.join(hub.door), await RawClient.join(hub.door)]
    const doc = new Y.Doc()
    const write = (key: string) => author.send(messages.update(updateOf(doc, (notes) => notes.set(key, 1))))
    const held = hub.holdNext('append')
    write('first')
    const commit = await held
    for (const key of 'abcdef') write(key)
    await author.drained()
    commit.release()
    await author.saved()
    await reader.drained()

    expect(reader.all('update').map(({ bytes }) => Y.decodeUpdate(bytes).structs.length)).toEqual([1, 6])
    expect(author.all('update')).toEqual([])
  })

  test('cannot write as a viewer, or to the ledger', async () => {
    const hub = await startSync()
    const update = updateOf(new Y.Doc(), (notes) => notes.set('key', 1))
    for (const door of [hub.viewerDoor, { ...hub.door, doc: 'ledger' } as const]) {
      const client = await RawClient.join(door)
      client.send(messages.backlog(update), messages.update(update), messages.receipt(1))
      await client.answered()
      await client.drained()
      expect(client.all('receipt')).toEqual([])
    }
    expect((await hub.outside.read(hub.log, 0)).updates).toEqual([])
    expect((await hub.outside.read({ ...hub.log, doc: 'ledger' }, 1)).updates).toEqual([])
  })
})

describe('a commit', () => {
  test.each([
    ['an insertion', (notes) => notes.set('new', 2), { old: 1, new: 2 }],
    ['a deletion', (notes) => notes.delete('old'), {}],
  ])('of %s comes before its receipt, and before anyone sees it', async (_, change, after) => {
    const hub = await startSync()
    const [ada, bo] = [await SyncClient.join(hub.door), await SyncClient.join(hub.door)]
    ada.notes.set('old', 1)
    await ada.saved()

    const held = hub.holdNext('append')
    change(ada.notes)
    const number = ada.askForReceipt()
    const commit = await held
    const joiner = new SyncClient(hub.door)
    await joiner.until(() => joiner.provider.wsconnected)
    // The ledger answers on a later tick, so the review has had its chance to speak.
    await RawClient.join({ ...hub.door, doc: 'ledger' })
    await Promise.all([ada, bo, joiner].map((client) => client.drained()))
    expect(ada.receipt).toBeLessThan(number)
    expect(bo.notes.toJSON()).toEqual({ old: 1 })
    expect(joiner.provider.synced).toBe(false)

    commit.release()
    await ada.until(() => ada.receipt === number)
    expect(await hub.storedNotes()).toEqual(after)
    await Promise.all([bo.drained(), joiner.synced()])
    expect([bo.notes.toJSON(), joiner.notes.toJSON()]).toEqual([after, after])
  })

  test('that fails is reported, shown to no one, and made up for without a reconnection', async () => {
    const hub = await startSync()
    const [ada, bo] = [await SyncClient.join(hub.door), await SyncClient.join(hub.door)]
    await Promise.all([ada.saved(), bo.saved()])
    const socket = ada.provider.ws
    const held = hub.holdNext('append')
    ada.notes.set('key', 1)
    ;(await held).fail(new Error('The disk is failing.'))
    const number = ada.askForReceipt()
    await ada.until(() => ada.trouble)
    expect(ada.trouble).toBe('The disk is failing.')
    expect(hub.errors.splice(0)).toHaveLength(1)

    const again = hub.holdNext('append')
    const commit = await again
    await Promise.all([ada.drained(), bo.drained()])
    expect(ada.receipt).toBeLessThan(number)
    expect(bo.notes.size).toBe(0)

    commit.release()
    await ada.until(() => ada.receipt === number)
    await bo.drained()
    expect([bo.notes.toJSON(), await hub.storedNotes()]).toEqual([{ key: 1 }, { key: 1 }])
    expect(ada.provider.ws).toBe(socket)
  })

  test('that fails leaves nothing for a later joiner, and its trouble waits for a client that can read it', async () => {
    const hub = await startSync()
    const writer = await RawClient.join(hub.door)
    const held = hub.holdNext('append')
    writer.send(messages.backlog(updateOf(new Y.Doc(), (notes) => notes.set('key', 1))))
    ;(await held).fail(new Error('The disk is failing.'))

    expect((await SyncClient.join(hub.door)).notes.size).toBe(0)
    await writer.drained()
    expect(writer.all('trouble')).toEqual([])
    writer.send(messages.receipt(1))
    await writer.until(() => writer.all('trouble').length > 0)
    expect(writer.all('receipt')).toEqual([])
    expect(hub.errors.splice(0)).toHaveLength(1)
  })

  test('keeps an update after which Yjs tidies formatted text', async () => {
    const hub = await startSync()
    const client = await RawClient.join(hub.door)
    const [ada, bo] = [new Y.Doc(), new Y.Doc()]
    const start = updateOf(ada, (notes) => notes.set('text', new Y.Text('words')))
    Y.applyUpdate(bo, start)
    const embolden = (doc: Y.Doc, name: string) =>
      updateOf(doc, (notes) => {
        ;(notes.get('text') as Y.Text).format(0, 5, { bold: true })
        notes.set(name, 1)
      })
    for (const update of [start, embolden(ada, 'ada'), embolden(bo, 'bo')]) {
      client.send(messages.update(update))
      await client.saved()
    }
    expect(await hub.storedNotes()).toEqual({ text: 'words', ada: 1, bo: 1 })
  })
})

describe('an update with a missing dependency', () => {
  test('hides nothing, and gets no receipt until the backlog that the hub asks for is in', async () => {
    const hub = await startSync()
    const [writer, reader] = [await RawClient.join(hub.door), await SyncClient.join(hub.door)]
    const doc = new Y.Doc()
    writer.send(messages.backlog(updateOf(doc, (notes) => notes.set('verb', 'cut'))))
    await writer.saved()

    updateOf(doc, (notes) => notes.set('lost', 'on the way'))
    writer.send(messages.update(updateOf(doc, (notes) => notes.set('verb', 'keep'))), messages.receipt(2))
    await writer.answered()
    await Promise.all([writer.drained(), reader.drained()])
    expect(writer.all('receipt').map(({ number }) => number)).toEqual([1])
    expect([reader.notes.toJSON(), await hub.storedNotes()]).toEqual([{ verb: 'cut' }, { verb: 'cut' }])

    const [, question] = writer.all('stateVector')
    writer.send(messages.backlog(Y.encodeStateAsUpdate(doc, question.bytes)))
    await writer.until(() => writer.all('receipt').length === 2)
    await reader.drained()
    const whole = { verb: 'keep', lost: 'on the way' }
    expect([reader.notes.toJSON(), await hub.storedNotes()]).toEqual([whole, whole])
  })

  test('is completed by a stock client that learned of the dependency elsewhere', async () => {
    const hub = await startSync()
    const client = await SyncClient.join(hub.door)
    const fromOtherTab = updateOf(new Y.Doc(), (notes) => notes.set('text', new Y.Text('one')))
    Y.applyUpdate(client.doc, fromOtherTab, client.provider)
    ;(client.notes.get('text') as Y.Text).insert(3, ' two')
    await client.saved()
    expect(await hub.storedNotes()).toEqual({ text: 'one two' })
  })

  test('does not keep the rest of a backlog from being saved, and is itself not stored', async () => {
    const hub = await startSync()
    const [stranger, doc] = [new Y.Doc(), new Y.Doc()]
    updateOf(stranger, (notes) => notes.set('never seen', 1))
    Y.applyUpdate(
      doc,
      updateOf(stranger, (notes) => notes.set('parked', 1)),
    )
    doc.getMap('notes').set('mine', 1)

    await new SyncClient(hub.door, doc).saved()
    expect(await hub.storedNotes()).toEqual({ mine: 1 })
    expect((await hub.stored()).store.pendingStructs).toBeNull()
  })

  test('that overtakes the first backlog does not make a client send that twice', async () => {
    const hub = await startSync()
    const [writer, doc] = [await RawClient.join(hub.door), new Y.Doc()]
    updateOf(doc, (notes) => notes.set('offline', 1))
    writer.send(messages.update(updateOf(doc, (notes) => notes.set('online', 1))))
    await writer.answered()
    writer.send(messages.backlog(Y.encodeStateAsUpdate(doc)))
    await writer.saved()
    expect(await hub.storedNotes()).toEqual({ offline: 1, online: 1 })
    expect(writer.all('stateVector')).toHaveLength(1)
  })
})

describe('joining', () => {
  test('while the hub still loads the room never gives an empty room that says it is synced', async () => {
    const hub = await startSync()
    await hub.outside.append(
      hub.log,
      updateOf(new Y.Doc(), (notes) => notes.set('stored', 1)),
    )
    const held = hub.holdNext('read')
    const first = new SyncClient(hub.door)
    const loading = await held
    const clients = [first, new SyncClient(hub.door)]
    const whenSynced = clients.map(
      (client) =>
        new Promise((resolve) => client.provider.once('sync', () => resolve(client.notes.toJSON()))),
    )
    for (const client of clients) {
      await client.until(() => client.provider.wsconnected)
      await client.drained()
      expect(client.provider.synced).toBe(false)
    }
    loading.release()
    expect(await Promise.all(whenSynced)).toEqual([{ stored: 1 }, { stored: 1 }])
  })

  test('includes what another process has committed, before the store has told the hub of it', async () => {
    vi.useFakeTimers({ toFake: ['setInterval'] })
    const hub = await startSync().finally(() => vi.useRealTimers())
    await SyncClient.join(hub.door)
    await hub.outside.append(
      hub.log,
      updateOf(new Y.Doc(), (notes) => notes.set('just now', 1)),
    )
    expect((await SyncClient.join(hub.door)).notes.toJSON()).toEqual({ 'just now': 1 })
  })

  test('a large room right after someone else gives it as it is now, by the time it says synced', async () => {
    const hub = await startSync()
    const host = await SyncClient.join(hub.door)
    host.notes.set('large', 'x'.repeat(100_000))
    const text = host.notes.set('text', new Y.Text('A first draft'))
    await host.saved()
    await SyncClient.join(hub.door)
    text.delete(2, 6)
    text.insert(7, ', revised')
    host.notes.delete('large')
    await host.saved()

    const next = new SyncClient(hub.door)
    const whenSynced = new Promise((resolve) =>
      next.provider.once('sync', () => resolve(next.notes.toJSON())),
    )
    expect(await whenSynced).toEqual({ text: 'A draft, revised' })
  })

  test('a room that cannot be read tells the client to try again', async () => {
    const hub = await startSync()
    const held = hub.holdNext('read')
    const client = new RawClient(hub.door)
    ;(await held).fail(new Error('The disk is failing.'))
    expect(await client.closing()).toMatchObject({ code: CLOSE.tryAgain })
    expect(client.all('backlog')).toEqual([])
    expect(hub.errors.splice(0)).toHaveLength(1)
    expect((await RawClient.join(hub.door)).closed).toBeUndefined()
  })
})

describe("a change to the review by the hub's own process, such as an import,", () => {
  test('reaches the clients in the room', async () => {
    const hub = await startSync()
    const client = await SyncClient.join(hub.door)
    client.notes.set('before', 1)
    await client.saved()
    const review = await loadReview(hub.home.store, hub.room.id)
    await changeReview(hub.home.store, hub.room.id, review, () =>
      review.doc.getMap('notes').set('imported', 1),
    )
    await client.saved()
    expect(client.notes.toJSON()).toEqual({ before: 1, imported: 1 })
  })
})
