import { execFileSync, type spawn as nodeSpawn } from 'node:child_process'
import { once } from 'node:events'
import { readFileSync } from 'node:fs'
import { delimiter, join } from 'node:path'
import { createInterface } from 'node:readline'
import { text } from 'node:stream/consumers'
import crossSpawn from 'cross-spawn'
import { onTestFinished } from 'vitest'
import { ROOT } from '../support/build.ts'
import { temporaryDirectory } from '../support/repository.ts'

/** Node's own cannot start npm or stet on Windows, where they are batch files. */
const spawn = crossSpawn as unknown as typeof nodeSpawn

/** Long enough for npm to fetch every package and compile SQLite, on a slow machine. */
export const INSTALL_TIMEOUT = 900_000

/** Offers the SQLite that is compiled here as a local prebuild, so that no install has to compile it again. */
function packPrebuild(): string {
  const folder = temporaryDirectory()
  const sqlite = join(ROOT, 'node_modules', 'better-sqlite3')
  const { version } = JSON.parse(readFileSync(join(sqlite, 'package.json'), 'utf8'))
  const name = `better-sqlite3-v${version}-node-v${process.versions.modules}-${process.platform}-${process.arch}`
  execFileSync('tar', ['-czf', `${name}.tar.gz`, '-C', sqlite, 'build/Release/better_sqlite3.node'], {
    cwd: folder,
  })
  return folder
}

/** What `npm test` and the test runner add to the environment. npm's own settings, such as its registry, stay. */
const FROM_THIS_RUN =
  /^(STET_(BIN|\w+_COVERAGE)|VITEST.*|PLAYWRIGHT_JSON.*|NODE_ENV|INIT_CWD|npm_(package|lifecycle)_.*|npm_config_(local_prefix|loglevel))$/i

/** A person's shell: an empty Stet home, and none of this checkout's tools on the PATH. */
export class Shell {
  readonly #env: NodeJS.ProcessEnv = {
    ...Object.fromEntries(Object.entries(process.env).filter(([name]) => !FROM_THIS_RUN.test(name))),
    PATH: process.env.PATH?.split(delimiter)
      .filter((folder) => !folder.includes('node_modules'))
      .join(delimiter),
    NODE_V8_COVERAGE: '',
    STET_HOME: temporaryDirectory(),
    npm_config_better_sqlite3_local_prebuilds: packPrebuild(),
    npm_config_prefer_offline: 'true',
    npm_config_audit: 'false',
  }

  /** Runs a command to its end, and fails with all that it said unless it succeeds. */
  async run(cwd: string, [command = '', ...args]: string[], env: NodeJS.ProcessEnv = {}): Promise<Output> {
    const child = spawn(command, args, {
      cwd,
      env: { ...this.#env, ...env },
      stdio: ['ignore', 'pipe', 'pipe'],
    })
    const [stdout, stderr, [status]] = await Promise.all([
      text(child.stdout),
      text(child.stderr),
      once(child, 'close'),
    ])
    if (status !== 0) throw new Error(`${[command, ...args].join(' ')} exited ${status}:\n${stdout}${stderr}`)
    return { stdout, stderr }
  }

  /** Starts a command that serves until it is stopped, at the latest when the test ends. */
  start(cwd: string, [command = '', ...args]: string[]): Server {
    const child = spawn(command, args, { cwd, env: this.#env, stdio: ['ignore', 'pipe', 'pipe'] })
    const said = text(child.stderr)
    const lines = createInterface(child.stdout)[Symbol.asyncIterator]()
    // Not `exit`: the pipes close only when every process that the command started is gone too.
    const closed = once(child, 'close')
    const stop = async (): Promise<void> => {
      child.kill()
      await closed
    }
    onTestFinished(stop)
    return {
      stop,
      async nextLine(pattern) {
        for (let line = await lines.next(); !line.done; line = await lines.next()) {
          if (pattern.test(line.value)) return line.value
        }
        throw new Error(`${command} ended without printing ${pattern}:\n${await said}`)
      },
    }
  }
}

export interface Output {
  readonly stdout: string
  readonly stderr: string
}

export interface Server {
  nextLine(pattern: RegExp): Promise<string>
  stop(): Promise<void>
}

export function globalCommand(prefix: string): string {
  return join(prefix, process.platform === 'win32' ? '' : 'bin', 'stet')
}
