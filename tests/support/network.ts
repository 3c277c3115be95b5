import { once } from 'node:events'
import { type AddressInfo, connect, createServer, type Socket } from 'node:net'

/** One person's connection to a hub on this machine, which a test can cut and mend. */
export async function createNetwork(hubPort: number) {
  const sockets = new Set<Socket>()
  let isUp = true
  const server = createServer((near) => {
    if (!isUp) return void near.destroy()
    const far = connect(hubPort, '127.0.0.1')
    for (const [from, to] of [
      [near, far],
      [far, near],
    ]) {
      sockets.add(from)
      from.pipe(to)
      from.on('error', () => {})
      from.on('close', () => sockets.delete(from) && to.destroy())
    }
  })
  await once(server.listen(0, '127.0.0.1'), 'listening')
  server.unref()
  const { port } = server.address() as AddressInfo
  return {
    port,
    /** The same link, through this connection. */
    link: (link: string) => Object.assign(new URL(link), { port }).href,
    cut() {
      isUp = false
      for (const socket of sockets) socket.destroy()
    },
    mend() {
      isUp = true
    },
  }
}
