import { type ChildProcess, execSync, spawn } from 'node:child_process'
import { once } from 'node:events'
import { readFileSync, writeFileSync } from 'node:fs'
import { type AddressInfo, createServer } from 'node:net'
import { join } from 'node:path'
import { createInterface } from 'node:readline'
import { STET_BIN } from '../../support/build.ts'
import { temporaryDirectory } from '../../support/repository.ts'

/** A program that shows `HEAD` in a browser. */
export interface Tool {
  name: string
  /** Selects the lines of its diff. */
  lines: string
  /** What to give Node. */
  command(port: number): string[]
}

export const STET: Tool = {
  name: 'Stet',
  lines: '.diff .cm-line',
  command: (port) => [STET_BIN, 'HEAD', '--no-open', '--port', `${port}`],
}

/** Costs a little time, so it is used only where memory is the question. */
export const WEIGHED_STET: Tool = {
  ...STET,
  command: (port) => ['--require', join(import.meta.dirname, '../sync/probe.cjs'), ...STET.command(port)],
}

export const DIFIT_MAJOR = 5

/** Installs difit 5 outside the project, or the newest before it if the registry lacks that. Returns the folder. */
export function installDifit() {
  const cwd = temporaryDirectory()
  writeFileSync(join(cwd, 'package.json'), '{}')
  // Given a range, npm would prefer an older release whose `engines` admit this Node.
  const offered: string[] = JSON.parse(String(execSync('npm view difit versions --json', { cwd })))
  const version = offered
    .filter((each) => /^[\d.]+$/.test(each) && Number.parseInt(each, 10) <= DIFIT_MAJOR)
    .sort((a, b) => a.localeCompare(b, 'en', { numeric: true }))
    .at(-1)
  execSync(`npm install --prefix . --ignore-scripts --no-audit --no-fund --loglevel=error difit@${version}`, {
    cwd,
    stdio: ['ignore', 'ignore', 'inherit'],
  })
  return cwd
}

export function difitIn(folder: string): Tool {
  const root = join(folder, 'node_modules/difit')
  const { version, bin } = JSON.parse(readFileSync(join(root, 'package.json'), 'utf8'))
  // Without a terminal, difit waits for a patch on standard input.
  const inTerminal = ['--import', 'data:text/javascript,process.stdin.isTTY=true']
  return {
    name: `difit ${version}`,
    lines: 'table tr',
    command: (port) => [
      ...inTerminal,
      join(root, bin.difit),
      'HEAD',
      '--no-open',
      '--host',
      '127.0.0.1',
      '--port',
      `${port}`,
    ],
  }
}

async function freePort() {
  const server = createServer()
  await once(server.listen(0, '127.0.0.1'), 'listening')
  const { port } = server.address() as AddressInfo
  await once(server.close(), 'close')
  return port
}

async function firstLink(child: ChildProcess) {
  for await (const line of createInterface(child.stdout)) {
    const link = /http:\/\/\S+/.exec(line)?.[0]
    if (link) return link
  }
  return undefined
}

/** Resolves once the tool has printed its link. */
export async function launch(tool: Tool, dir: string, home = temporaryDirectory()) {
  const command = tool.command(await freePort())
  const { PATH, SystemRoot } = process.env
  const startedAt = Date.now()
  const child = spawn(process.execPath, command, {
    cwd: dir,
    env: { PATH, SystemRoot, HOME: home, USERPROFILE: home, STET_HOME: home },
    stdio: ['pipe', 'pipe', 'pipe', ...(tool === WEIGHED_STET ? ['ipc' as const] : [])],
  })
  const closed = once(child, 'exit')
  const kill = () => child.kill('SIGKILL')
  process.once('exit', kill)
  let complaints = ''
  child.stderr.on('data', (chunk) => {
    complaints += chunk
  })
  const link = await firstLink(child)
  if (!link) throw new Error(`${tool.name} printed no link. ${complaints}`)
  child.stdout.resume()
  return {
    link,
    startedAt,
    linkMillis: Date.now() - startedAt,
    async peakBytes(): Promise<number> {
      child.send('usage')
      return (await once(child, 'message'))[0].peakBytes
    },
    stop() {
      process.off('exit', kill)
      kill()
      return closed
    },
  }
}
