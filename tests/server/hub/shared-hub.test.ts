import { expect, it, onTestFinished } from 'vitest'
import { shareHub } from '../../../server/hub/shared-hub.ts'
import { VERSION } from '../../../server/installation.ts'
import { hostRoom, openTestHome } from '../../support/hosted.ts'
import { startOtherProgram } from '../../support/other-program.ts'
import { ask } from '../../support/visitor.ts'

/** Port 0, which is always free, stands for the next of the default ports. */
async function portTaken(home, ports: number[], options = {}) {
  const hub = await shareHub(home, { host: '127.0.0.1', ports, onError: expect.unreachable, ...options })
  onTestFinished(() => hub.close())
  return hub.port
}

it('moves past ports that other programs hold, to the first that is free', async () => {
  const [first, second] = [await startOtherProgram(), await startOtherProgram()]
  const port = await portTaken(await openTestHome(), [first.port, second.port, 0])
  expect((await ask(port, '/api/hub')).json.version).toBe(VERSION)
})

it('joins its own hub, also on a later port', async () => {
  const { home, port } = await hostRoom()
  expect(await portTaken(home, [(await startOtherProgram()).port, port, 0])).toBe(port)
})

it("does not join another home's hub", async () => {
  const { port } = await hostRoom()
  expect(await portTaken(await openTestHome(), [port, 0])).not.toBe(port)
})

it('does not join a program that passes on the answer of the real hub', async () => {
  const { home, port } = await hostRoom()
  const relay = await startOtherProgram(async ({ url }, response) =>
    response.end((await ask(port, url)).bytes),
  )
  expect(await portTaken(home, [relay.port, 0])).not.toBe(relay.port)
})

it('does not join a hub of another version, and says which it is', async () => {
  const home = await openTestHome()
  const older = await startOtherProgram(({ url }, response) => {
    const proof = home.keyring.prove(url.split('challenge=')[1], older.port)
    response.end(JSON.stringify({ version: '0.0.1', proof }))
  })
  await expect(portTaken(home, [older.port])).rejects.toThrow(/in use by your stet of version 0.0.1/)
})

it('does not join a hub when it needs to be reached in another way', async () => {
  const { home, port } = await hostRoom()
  await expect(portTaken(home, [port], { publicUrl: 'https://review.example.com' })).rejects.toThrow(
    /in use by another stet of yours/,
  )
})

it('takes a port whose holder stops while it is being asked', async () => {
  const leaving = await startOtherProgram(() => leaving.stop())
  expect(await portTaken(await openTestHome(), [leaving.port, 0])).toBe(leaving.port)
})

it('names the first port when all are taken', async () => {
  const [first, second] = [await startOtherProgram(), await startOtherProgram()]
  await expect(portTaken(await openTestHome(), [first.port, second.port])).rejects.toThrow(
    `Port ${first.port} is in use by another program.`,
  )
})
