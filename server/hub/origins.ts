import { isIP } from 'node:net'
import type { HubOptions } from './options.ts'

function parse(url = ''): URL | undefined {
  return URL.canParse(url) ? new URL(url) : undefined
}

/**
 * Whether a request comes from Stet's own page, or from no page at all. Another site reaches a local hub either under
 * its own name, by rebinding that name to this machine, or across origins. So Host must be an address or a name that
 * the user gave, and Origin, when it is sent, must be that same place.
 */
export function isOwnOrigin(hub: HubOptions, host: string | undefined, origin: string | undefined): boolean {
  const name = parse(`http://${host ?? ''}`)?.hostname
  if (name === undefined) return false
  const names = ['localhost', hub.host.toLowerCase(), parse(hub.publicUrl)?.hostname]
  if (!names.includes(name) && !isIP(name.replace(/^\[|\]$/g, ''))) return false
  return origin === undefined || origin === hub.publicUrl || parse(origin)?.host === host?.toLowerCase()
}
