import { once } from 'node:events'
import { appendFileSync, readdirSync } from 'node:fs'
import { join } from 'node:path'
import { beforeAll, describe, expect, it } from 'vitest'
import { WebSocket } from 'ws'
import { ROOT } from '../support/build.ts'
import { cloneRepository, temporaryDirectory } from '../support/repository.ts'
import { expectApp, expectToDoTheJob, OPEN, repositoryWithWork } from './job.ts'
import { globalCommand, INSTALL_TIMEOUT, type Output, Shell } from './shell.ts'

const shell = new Shell()
const clone = cloneRepository(ROOT)
const work = repositoryWithWork()

const npmRun = (script: string, ...args: string[]): string[] => [
  'npm',
  '--prefix',
  clone.dir,
  'run',
  '--silent',
  script,
  '--',
  ...args,
]

let firstStart: Output

beforeAll(async () => {
  firstStart = await shell.run(work.dir, npmRun('start', 'new', '--json', 'src'))
}, INSTALL_TIMEOUT)

describe('npm start', () => {
  it('installs, builds and runs stet in the folder that it was called from, with only the result on stdout', () => {
    expect(firstStart.stderr).toMatch(/Installing.*Building/s)
    expect(JSON.parse(firstStart.stdout).files).toMatchObject([{ path: 'src/sum.js' }])
    expect(clone.git('status', '--porcelain')).toBe('')
  })

  it('sets nothing up a second time, and passes on the exit code', async () => {
    const second = shell.run(work.dir, npmRun('start', 'verbs', '--pack', 'poetry'))
    await expect(second).rejects.toThrow(/exited 1:\n[^\n]*no verb pack named "poetry"[^\n]*\n$/)
  })

  it('serves the app until npm is told to stop', async () => {
    const server = shell.start(work.dir, npmRun('start', ...OPEN))
    const { links } = JSON.parse(await server.nextLine(/^\{/))
    await expectApp(links.owner)
    await server.stop()
    await expect(fetch(links.owner)).rejects.toThrow()
  })
})

describe('installed from npm pack', { timeout: INSTALL_TIMEOUT }, () => {
  const prefix = temporaryDirectory()

  beforeAll(async () => {
    const packed = temporaryDirectory()
    await shell.run(clone.dir, ['npm', 'pack', '--pack-destination', packed])
    await shell.run(packed, ['npm', 'install', '--global', '--prefix', prefix, ...readdirSync(packed)])
  }, INSTALL_TIMEOUT)

  it('stet does the job', () => expectToDoTheJob(shell, globalCommand(prefix)))

  it('two people do the job in the browser', async () => {
    const { stdout: modules } = await shell.run(prefix, ['npm', 'root', '--global', '--prefix', prefix])
    const playwright = [
      process.execPath,
      'node_modules/@playwright/test/cli.js',
      'test',
      'tests/e2e/job.spec.ts',
    ]
    const { stdout } = await shell.run(clone.dir, playwright, {
      STET_BIN: join(modules.trim(), 'stet-review', 'dist', 'server', 'stet.js'),
    })
    expect(stdout).toMatch(/\d+ passed/)
  })
})

describe('npm run dev', () => {
  /** The first thing that the hub sends, through Vite's proxy, to a browser on that link. */
  async function greetingAt(link: string): Promise<unknown> {
    const { origin, host, pathname, hash } = new URL(link)
    const socket = new WebSocket(
      `ws://${host}${pathname.replace('/r/', '/sync/')}`,
      ['stet', hash.slice(1)],
      { origin },
    )
    const [greeting] = await Promise.race([once(socket, 'message'), once(socket, 'close')])
    socket.close()
    return greeting
  }

  it('serves the app from source beside the hub, and restarts the hub when its code changes', async () => {
    const dev = shell.start(work.dir, npmRun('dev'))
    const link = (await dev.nextLine(/^owner/)).replace(/^owner +/, '')
    expect(await (await fetch(link)).text()).toContain('/@vite/client')
    expect(await greetingAt(link)).toBeInstanceOf(Buffer)

    appendFileSync(join(clone.dir, 'server', 'installation.ts'), "console.log('Changed')\n")
    await dev.nextLine(/^Changed$/)
    expect(await dev.nextLine(/^owner/)).toContain(link)
    expect(await greetingAt(link)).toBeInstanceOf(Buffer)
  })
})
