import { once } from 'node:events'
import { createServer as createSocketServer } from 'node:net'
import { relative } from 'node:path'
import { createServer, normalizePath } from 'vite'
import { ROOT } from '../setup/run.js'
import { SourceHub } from './hub.ts'

const HUB_ROUTES = '^/(api|sync|ledger)/'
const HUB_CODE = /^(server|src\/core)\//

async function freePort(): Promise<number> {
  const probe = createSocketServer().listen(0, '127.0.0.1')
  await once(probe, 'listening')
  const address = probe.address()
  await once(probe.close(), 'close')
  return typeof address === 'object' && address ? address.port : 0
}

const hubPort = await freePort()
const vite = await createServer({
  root: ROOT,
  clearScreen: false,
  server: {
    host: '127.0.0.1',
    // The hub wants Origin and Host to agree, so Host is passed on as the browser sent it.
    proxy: { [HUB_ROUTES]: { target: `http://127.0.0.1:${hubPort}`, ws: true, changeOrigin: false } },
    watch: { ignored: ['**/coverage/**', '**/dist/**'] },
  },
})
await vite.listen()

const hub = new SourceHub(hubPort, process.argv.slice(2), (links) => {
  for (const [role, link] of Object.entries(links)) {
    const { pathname, hash } = new URL(link)
    console.log(`${role.padEnd(8)}  ${new URL(pathname + hash, vite.resolvedUrls?.local[0])}`)
  }
})

vite.watcher.on('all', (_event, file) => {
  const path = normalizePath(relative(ROOT, file))
  if (!HUB_CODE.test(path)) return
  console.error(`${path} changed; restarting the hub.`)
  void hub.restart()
})

for (const signal of ['SIGINT', 'SIGTERM']) {
  process.once(signal, () => void Promise.all([hub.stop(), vite.close()]).then(() => process.exit()))
}

await hub.restart()
