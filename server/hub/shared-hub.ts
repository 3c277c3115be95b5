import { setTimeout } from 'node:timers/promises'
import * as z from 'zod'
import { StetError } from '../../src/core/errors.ts'
import { newId } from '../../src/core/id.ts'
import { VERSION } from '../installation.ts'
import type { Home } from '../rooms/home.ts'
import { isSameSecret } from '../rooms/keyring.ts'
import { LOOPBACK } from './addresses.ts'
import { type Hub, startHub } from './hub.ts'
import type { HubOptions } from './options.ts'

/** Browser storage belongs to an origin, so the port stays the same from one day to the next. */
export const DEFAULT_PORT = 7838
const SPARE_PORTS = 10
const TAKE_OVER_MS = 250

/** Without a port: the default one, or failing that the next that is free. */
export type WantedHub = Omit<HubOptions, 'port'> & { readonly port?: number }

const Identity = z.object({ version: z.string(), proof: z.string() })

function codeOf(error: unknown): unknown {
  return error instanceof Error && 'code' in error ? error.code : undefined
}

/** Undefined when the port is taken. */
async function tryToStart(home: Home, options: HubOptions): Promise<Hub | undefined> {
  try {
    return await startHub(home, options)
  } catch (error) {
    const code = codeOf(error)
    if (code === 'EADDRINUSE') return undefined
    if (code === 'EACCES')
      throw new StetError(`You may not use port ${options.port}.`, 'Choose one above 1023.')
    if (code === 'EADDRNOTAVAIL' || code === 'ENOTFOUND' || code === 'EAI_AGAIN') {
      throw new StetError(
        `${options.host} is not an address of this machine.`,
        'Use --host 0.0.0.0 for all of them.',
      )
    }
    throw error
  }
}

/** Whether the program on a loopback port is a hub of this version, on this store. */
async function isOwnHub({ keyring }: Home, port: number): Promise<boolean> {
  const challenge = newId()
  try {
    const response = await fetch(`http://${LOOPBACK}:${port}/api/hub?challenge=${challenge}`, {
      redirect: 'error',
      signal: AbortSignal.timeout(3000),
    })
    const { version, proof } = Identity.parse(await response.json())
    return version === VERSION && isSameSecret(proof, keyring.prove(challenge, port))
  } catch {
    return false
  }
}

/** Leaves the serving to another `stet`, and takes the port over when that one stops. */
function standBy(home: Home, options: HubOptions): Hub {
  const closing = new AbortController()
  const takeOver = async (): Promise<Hub | undefined> => {
    let hub: Hub | undefined
    while (!hub && !closing.signal.aborted) {
      await setTimeout(TAKE_OVER_MS)
      hub = await tryToStart(home, options).catch((error: unknown) => void options.onError(error))
    }
    return hub
  }
  const taken = takeOver()
  return {
    port: options.port,
    async close(): Promise<void> {
      closing.abort()
      await (await taken)?.close()
    },
  }
}

/** Makes sure that a hub serves this home: a new one, or the one that is already on the port. */
export async function shareHub(home: Home, wanted: WantedHub): Promise<Hub> {
  // A running hub cannot be asked to listen elsewhere or answer to another name.
  const canShare = wanted.host === LOOPBACK && !wanted.publicUrl && !wanted.tls
  const ports =
    wanted.port === undefined
      ? Array.from({ length: SPARE_PORTS }, (_, index) => DEFAULT_PORT + index)
      : [wanted.port]
  for (const port of ports) {
    const options = { ...wanted, port }
    const hub = await tryToStart(home, options)
    if (hub) return hub
    if (canShare && (await isOwnHub(home, port))) return standBy(home, options)
  }
  throw new StetError(
    `Port ${ports[0]} is in use by another program.`,
    'Stop it, or choose another with --port.',
  )
}
