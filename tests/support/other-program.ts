import { once } from 'node:events'
import { createServer, type RequestListener } from 'node:http'
import type { AddressInfo } from 'node:net'
import { onTestFinished } from 'vitest'

/** A web server that is not Stet. It holds a port of the system's choosing until it stops, or the test ends. */
export async function startOtherProgram(answer: RequestListener = (_, response) => response.end('Hello')) {
  const server = createServer(answer)
  await once(server.listen(0, '127.0.0.1'), 'listening')
  const stop = () => new Promise((resolve) => server.close(resolve).closeAllConnections())
  onTestFinished(stop)
  return { port: (server.address() as AddressInfo).port, server, stop }
}
