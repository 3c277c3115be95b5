import { type ChildProcess, spawn } from 'node:child_process'
import { once } from 'node:events'
import { join } from 'node:path'
import { createInterface } from 'node:readline'
import * as z from 'zod'
import { ROOT } from '../setup/run.js'

const Ready = z.object({ links: z.object({ owner: z.url(), reviewer: z.url(), viewer: z.url() }) })
export type Links = z.infer<typeof Ready>['links']

/** `stet open`, run from source, which can be started again with the code as it is now. */
export class SourceHub {
  readonly #args: string[]
  readonly #onReady: (links: Links) => void
  #child: ChildProcess | undefined
  /** Starts and stops take turns, so that two hubs never want the port at once. */
  #turn: Promise<void> = Promise.resolve()

  constructor(port: number, args: string[], onReady: (links: Links) => void) {
    const main = join(ROOT, 'server', 'cli', 'main.ts')
    const open = ['open', '--no-open', '--json', '--port', String(port)]
    this.#args = ['--import', import.meta.resolve('tsx'), main, ...open, ...args]
    this.#onReady = onReady
  }

  restart(): Promise<void> {
    this.#turn = this.stop().then(() => this.#start())
    return this.#turn
  }

  stop(): Promise<void> {
    this.#turn = this.#turn.then(async () => {
      const child = this.#child
      this.#child = undefined
      if (child?.kill()) await once(child, 'exit')
    })
    return this.#turn
  }

  #start(): void {
    const child = spawn(process.execPath, this.#args, {
      cwd: process.env.INIT_CWD,
      stdio: ['ignore', 'pipe', 'inherit'],
    })
    this.#child = child
    createInterface(child.stdout).on('line', (line) => {
      if (line.startsWith('{')) this.#onReady(Ready.parse(JSON.parse(line)).links)
      else console.log(line)
    })
    child.on('exit', (code) => {
      if (this.#child === child && code)
        console.error('The hub stopped. It starts again when its code changes.')
    })
  }
}
