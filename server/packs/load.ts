import { StetError } from '../../src/core/errors.ts'
import type { VerbPack } from '../../src/core/verbs/pack.ts'
import { findSource, listNames, resolvePack } from './resolve.ts'
import { listSources, type PackPlaces, type PackSource } from './sources.ts'

export const DEFAULT_PACK = 'default'

export function requireSource(name: string, sources: readonly PackSource[]): PackSource {
  const source = findSource(name, sources)
  if (source) return source
  throw new StetError(
    `There is no verb pack named "${name}".`,
    `Use one of ${listNames(sources)}; a project's pack counts once it is in the base commit.`,
  )
}

/** The project's pack of that name, or else the user's, or else the bundled one. */
export async function loadPack(name: string, places: PackPlaces): Promise<VerbPack> {
  const sources = await listSources(places)
  return resolvePack(requireSource(name, sources), sources)
}
