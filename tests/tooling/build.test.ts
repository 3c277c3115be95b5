import { readFileSync, rmSync } from 'node:fs'
import { join } from 'node:path'
import { afterAll, beforeAll, describe, expect, it, onTestFinished } from 'vitest'
import { isInstalled } from '../../scripts/setup/install.js'
import { ROOT } from '../support/build.ts'
import { ScratchProject } from './scratch-project.ts'

describe('the build', () => {
  let project: ScratchProject

  const read = (path: string): string => readFileSync(join(project.root, path), 'utf8')

  function rebuiltParts(): string[] {
    const { stderr } = project.node(['scripts/prepare.js'])
    return stderr.match(/(?<=Building dist\/)\w+/g) ?? []
  }

  beforeAll(() => {
    project = new ScratchProject({
      'index.html': '<head></head><script type="module" src="/src/app/main.tsx"></script>',
      'src/app/main.tsx': "import './fonts.css'\nvoid import('./lazy.ts')",
      'src/app/fonts.css': "@import '@fontsource-variable/inter';",
      'src/app/lazy.ts': "console.log('lazy')",
      'server/cli/main.ts': `
        import { once } from 'node:events'
        import { WebSocket, WebSocketServer } from 'ws'
        const server = new WebSocketServer({ host: '127.0.0.1', port: 0 })
        await once(server, 'listening')
        const client = new WebSocket('ws://127.0.0.1:' + server.address().port)
        client.on('open', () => client.send('x'.repeat(1000)))
        const [socket] = await once(server, 'connection')
        const [message] = await once(socket, 'message')
        console.log(message.length)
        process.exit()`,
    })
    expect(rebuiltParts()).toEqual(['server', 'app'])
  })
  afterAll(() => project.remove())

  it('bundles a ws that works without its optional add-ons', () => {
    expect(project.node(['dist/server/stet.js']).stdout).toBe('1000\n')
  })

  it('gathers the licences of code, of fonts and of the service worker', () => {
    expect(read('dist/server/licenses.txt')).toMatch(/^ws \S+ \(MIT\)\s+Copyright/m)
    expect(read('dist/app/licenses.txt')).toMatch(/SIL OPEN FONT LICENSE.*workbox-precaching/s)
  })

  it('precaches fonts and lazy chunks, and needs no inline script', () => {
    expect(read('dist/app/sw.js')).toMatch(/assets\/lazy-[\w-]+\.js/)
    expect(read('dist/app/sw.js')).toContain('.woff2')
    expect(read('dist/app/index.html')).not.toMatch(/<script(?![^>]* src=)/)
  })

  it('builds a part again only when its sources changed or its folder is gone', () => {
    expect(rebuiltParts()).toEqual([])
    project.write({ 'src/app/lazy.ts': "console.log('changed')" })
    expect(rebuiltParts()).toEqual(['app'])
    rmSync(join(project.root, 'dist', 'server'), { recursive: true })
    expect(rebuiltParts()).toEqual(['server'])
  })
})

describe('the lock file', () => {
  it('names no registry, so it installs from whichever one npm is set to', () => {
    expect(readFileSync(join(ROOT, 'package-lock.json'), 'utf8')).not.toContain('"resolved"')
  })

  it('counts as installed until it names a version that is not', () => {
    const project = new ScratchProject({})
    onTestFinished(() => project.remove())
    expect(isInstalled(project.root)).toBe(true)
    project.write({ 'package-lock.json': '{ "packages": { "node_modules/zod": { "version": "0.0.1" } } }' })
    expect(isInstalled(project.root)).toBe(false)
  })
})
