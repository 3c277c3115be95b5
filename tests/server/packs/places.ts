import { mkdirSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { loadPack } from '../../../server/packs/load.ts'
import type { PackPlaces } from '../../../server/packs/sources.ts'
import { messageOf, StetError } from '../../../src/core/errors.ts'
import type { VerbPack } from '../../../src/core/verbs/pack.ts'
import { temporaryDirectory } from '../../support/repository.ts'

export const EXTENDS_DEFAULT = 'version: 1\nextends: default\n'

/** A config folder with these files among its packs. */
export function userPacks(files: Record<string, string | Uint8Array> = {}): PackPlaces {
  const userDir = temporaryDirectory()
  mkdirSync(join(userDir, 'verb-packs'))
  for (const [name, content] of Object.entries(files))
    writeFileSync(join(userDir, 'verb-packs', name), content)
  return { userDir }
}

export function loadText(content: string | Uint8Array): Promise<VerbPack> {
  return loadPack('team', userPacks({ 'team.yaml': content }))
}

/** What a person reads when a pack is refused, without the folders of its path. */
export async function refusalOf(loading: Promise<VerbPack>): Promise<string> {
  const outcome = await loading.catch((error: unknown) => error)
  if (!(outcome instanceof StetError)) throw new Error(`Expected a refusal, not ${messageOf(outcome)}`)
  return messageOf(outcome).replace(/^.*?verb-packs[\\/]/, '')
}
