import assert from 'node:assert/strict'
import { setTimeout } from 'node:timers/promises'
import { docWithMarks } from '../../server/sync/marks.ts'
import { SyncClient } from '../../support/sync-client.ts'
import type { Server } from './servers.ts'

const EDITS_PER_SECOND = 5
const WARM_UP_SECONDS = 5
const MEASURED_SECONDS = 10
const MARKS = 5000
const JOINS = 30

export interface Measurement {
  /** Per update, or per join. */
  cpuMicros: number
  latencies: number[]
}

export interface Scenario {
  title: string
  rooms: number
  /** Never resolves, or throws, unless everything was delivered. */
  run(server: Server): Promise<Measurement>
}

/** Park and Miller's generator, so that both servers get the same edits at the same times. */
function seededRandom() {
  let state = 7838
  return () => {
    state = (state * 48_271) % 2_147_483_647
    return state / 2_147_483_647
  }
}

const keystroke = (index: number) => String.fromCharCode(97 + (index % 26))

/** A client that types into a text of its own, and notes when each keystroke of the others arrives. */
class Typist {
  readonly client: SyncClient
  readonly name: string
  readonly sentAt: number[] = []

  constructor(client: SyncClient, name: string, hasPresence: boolean) {
    this.client = client
    this.name = name
    client.provider.awareness.setLocalState(hasPresence ? { name, file: 'src/cart.ts', cursor: 0 } : null)
  }

  watch(other: Typist, record: (sentAt: number) => void) {
    const text = this.client.doc.getText(other.name)
    let seen = 0
    text.observe(() => {
      for (; seen < text.length; seen++) record(other.sentAt[seen])
    })
  }

  type() {
    const index = this.sentAt.push(performance.now()) - 1
    this.client.doc.getText(this.name).insert(index, keystroke(index))
    this.client.provider.awareness.setLocalStateField('cursor', index + 1)
  }

  async expectAllOf({ client: other, name, sentAt }: Typist) {
    const { doc, provider } = this.client
    const cursorIn = ({ awareness }: typeof provider) => awareness.getStates().get(other.doc.clientID)?.cursor
    await this.client.until(
      () => doc.getText(name).length === sentAt.length && cursorIn(provider) === cursorIn(other.provider),
    )
    assert.equal(doc.getText(name).toString(), sentAt.map((_, index) => keystroke(index)).join(''))
  }
}

/** Each typist makes one edit at a random moment of every fifth of a second, however far behind the server is. */
async function typeFor(seconds: number, typists: Typist[], random: () => number) {
  const start = performance.now()
  const edits = typists.flatMap((typist) =>
    Array.from({ length: seconds * EDITS_PER_SECOND }, (_, slot) => ({
      typist,
      at: start + ((slot + random()) * 1000) / EDITS_PER_SECOND,
    })),
  )
  for (const { typist, at } of edits.sort((a, b) => a.at - b.at)) {
    if (at > performance.now()) await setTimeout(at - performance.now())
    typist.type()
  }
  return edits.length
}

function typing(title: string, rooms: number, people: number, hasPresence: boolean): Scenario {
  const run = async (server: Server) => {
    const groups: Typist[][] = []
    for (const door of server.doors) {
      const clients = await Promise.all(Array.from({ length: people }, () => SyncClient.join(door)))
      groups.push(clients.map((client, index) => new Typist(client, `Person ${index}`, hasPresence)))
    }
    const pairs = groups.flatMap((group) =>
      group.flatMap((reader) =>
        group.filter((writer) => writer !== reader).map((writer) => [reader, writer]),
      ),
    )
    let latencies: number[] = []
    for (const [reader, writer] of pairs)
      reader.watch(writer, (sentAt) => latencies.push(performance.now() - sentAt))

    const random = seededRandom()
    const typeAndDeliver = async (seconds: number) => {
      const edits = await typeFor(seconds, groups.flat(), random)
      for (const [reader, writer] of pairs) await reader.expectAllOf(writer)
      return edits
    }
    await typeAndDeliver(WARM_UP_SECONDS)
    latencies = []
    const before = await server.usage()
    const edits = await typeAndDeliver(MEASURED_SECONDS)
    const after = await server.usage()
    assert.equal(latencies.length, edits * (people - 1))
    return { cpuMicros: (after.cpuMicros - before.cpuMicros) / edits, latencies }
  }
  return { title, rooms, run }
}

/** One after another, into a room that changes before each. */
async function joinLargeRoom(server: Server) {
  const [door] = server.doors
  const host = await SyncClient.join(door, docWithMarks(MARKS))
  const witness = await SyncClient.join(door)
  await witness.until(() => witness.doc.getMap('marks').size === MARKS)

  const latencies: number[] = []
  const before = await server.usage()
  for (let join = 1; join <= JOINS; join++) {
    host.notes.set('joins', join)
    await witness.until(() => witness.notes.get('joins') === join)
    // Otherwise the slowest join is the one that has to collect the documents of all before it.
    globalThis.gc()
    const start = performance.now()
    const joiner = await SyncClient.join(door)
    latencies.push(performance.now() - start)
    assert.deepEqual([joiner.doc.getMap('marks').size, joiner.notes.get('joins')], [MARKS, join])
    joiner.close()
  }
  const after = await server.usage()
  return { cpuMicros: (after.cpuMicros - before.cpuMicros) / JOINS, latencies }
}

export const SCENARIOS: Record<string, Scenario> = {
  crowd: typing('50 in a room', 1, 50, false),
  presence: typing('50 in a room, with presence', 1, 50, true),
  rooms: typing('200 rooms of 3', 200, 3, false),
  join: { title: 'Joining 5,000 marks', rooms: 1, run: joinLargeRoom },
}
