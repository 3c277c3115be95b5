import { readFileSync } from 'node:fs'
import { isIPv6 } from 'node:net'
import { resolve } from 'node:path'
import { createSecureContext } from 'node:tls'
import { type Command, InvalidArgumentError } from 'commander'
import { StetError } from '../../src/core/errors.ts'
import { LOOPBACK } from '../hub/addresses.ts'
import type { HubOptions } from '../hub/options.ts'
import type { WantedHub } from '../hub/shared-hub.ts'
import { unreadable } from '../targets/paths.ts'
import { reportError } from './output.ts'

/** Browser storage belongs to an origin, so the port stays the same from one day to the next. */
export const DEFAULT_PORT = 7838
const DEFAULT_PORTS = Array.from({ length: 10 }, (_, index) => DEFAULT_PORT + index)

export interface HubFlags {
  readonly port?: number
  readonly host: string
  readonly publicUrl?: string
  readonly tlsCert?: string
  readonly tlsKey?: string
}

function parsePort(typed: string): number {
  if (/^\d+$/.test(typed) && Number(typed) <= 65_535) return Number(typed)
  throw new InvalidArgumentError('Give a number up to 65535, or 0 for any free port.')
}

/** Node takes an empty host, as from an unset shell variable, to mean every address. */
function parseHost(typed: string): string {
  const isSound = isIPv6(typed)
    ? URL.canParse(`http://[${typed}]`)
    : /^[\w.-]+$/.test(typed) && URL.canParse(`http://${typed}`)
  if (isSound) return typed
  throw new InvalidArgumentError('Give an address of this machine, such as 0.0.0.0, without a port.')
}

function parseOrigin(typed: string): string {
  const url = URL.canParse(typed) ? new URL(typed) : undefined
  if (url && /^https?:$/.test(url.protocol) && url.href === `${url.origin}/`) return url.origin
  throw new InvalidArgumentError('Give an origin without a path, such as https://review.example.com.')
}

export function takesHubFlags(command: Command): Command {
  return command
    .option('--port <number>', `the hub's port (default: ${DEFAULT_PORT})`, parsePort)
    .option('--host <address>', 'where the hub listens; 0.0.0.0 lets other machines in', parseHost, LOOPBACK)
    .option(
      '--public-url <origin>',
      'the address under which a proxy or tunnel publishes the hub',
      parseOrigin,
    )
    .option('--tls-cert <file>', 'serve https with this PEM certificate')
    .option('--tls-key <file>', "the certificate's PEM key")
}

function readTls({ tlsCert, tlsKey }: HubFlags, cwd: string): HubOptions['tls'] {
  if (tlsCert === undefined && tlsKey === undefined) return undefined
  if (tlsCert === undefined || tlsKey === undefined) {
    throw new StetError(
      'Serving https takes a certificate and its key.',
      'Give both --tls-cert and --tls-key.',
    )
  }
  const read = (file: string): Buffer => {
    try {
      return readFileSync(resolve(cwd, file))
    } catch (error) {
      throw unreadable(file, error)
    }
  }
  const tls = { cert: read(tlsCert), key: read(tlsKey) }
  try {
    createSecureContext(tls)
  } catch {
    throw new StetError(
      `${tlsCert} and ${tlsKey} are not a certificate and its key.`,
      'Give both as unencrypted PEM.',
    )
  }
  return tls
}

export function wantedHub(flags: HubFlags, cwd: string): WantedHub {
  return {
    ports: flags.port === undefined ? DEFAULT_PORTS : [flags.port],
    host: flags.host,
    publicUrl: flags.publicUrl,
    tls: readTls(flags, cwd),
    onError: reportError,
  }
}
