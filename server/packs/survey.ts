import { resolve } from 'node:path'
import { messageOf, StetError } from '../../src/core/errors.ts'
import type { VerbPack } from '../../src/core/verbs/pack.ts'
import type { Workspace } from '../git/workspace.ts'
import { requireSource } from './load.ts'
import { resolvePack } from './resolve.ts'
import {
  type Layer,
  listSources,
  type PackPlaces,
  type PackSource,
  sourceOnDisk,
  workTreeSources,
} from './sources.ts'

/** Whether a room would use the file: yes, no because a higher layer has its name, or only once committed. */
export type Standing = 'active' | 'overridden' | 'uncommitted'

export type PackReport = {
  readonly name: string
  readonly layer: Layer
  readonly file: string
  readonly standing: Standing
} & (VerbPack | { readonly error: string })

async function reportOn(
  source: PackSource,
  sources: readonly PackSource[],
  isDraft: boolean,
): Promise<PackReport> {
  const { name, layer, file } = source
  const hidden = sources.find((other) => other.name === name)?.layer !== layer
  const found = {
    name,
    layer,
    file,
    standing: isDraft ? 'uncommitted' : hidden ? 'overridden' : 'active',
  } as const
  try {
    // Refuses two files of one name in one layer.
    requireSource(
      name,
      sources.filter((other) => other.layer === layer),
    )
    return { ...found, ...(await resolvePack(source, sources)) }
  } catch (error) {
    if (error instanceof StetError) return { ...found, error: messageOf(error) }
    throw error
  }
}

/** Git may check a file out with other line ends than it stores. */
async function comparable(source: PackSource): Promise<string> {
  return Buffer.from(await source.read())
    .toString('latin1')
    .replaceAll('\r\n', '\n')
}

async function isCommitted(draft: PackSource, sources: readonly PackSource[]): Promise<boolean> {
  const committed = sources.find(({ layer, file }) => layer === 'project' && file === draft.file)
  return (
    committed !== undefined && (await comparable(committed)) === (await comparable(draft).catch(() => null))
  )
}

/** Checks every pack file: those that a room could use, then those of the work tree that are not committed. */
export async function surveyPacks(workspace: Workspace, places: PackPlaces): Promise<PackReport[]> {
  const sources = await listSources(places)
  const drafts = await workTreeSources(workspace)
  const onceCommitted = [...drafts, ...sources.filter(({ layer }) => layer !== 'project')]
  const reports = await Promise.all(sources.map((source) => reportOn(source, sources, false)))
  for (const draft of drafts) {
    if (!(await isCommitted(draft, sources))) reports.push(await reportOn(draft, onceCommitted, true))
  }
  return reports
}

/** Checks one file. One that is in no layer yet is read as if it were put among the project's packs. */
export async function checkPackFile(file: string, workspace: Workspace, userDir: string): Promise<VerbPack> {
  const path = resolve(workspace.cwd, file)
  const sources = [...(await workTreeSources(workspace)), ...(await listSources({ userDir }))]
  const layer = sources.find((source) => resolve(workspace.root, source.file) === path)?.layer ?? 'project'
  return resolvePack(sourceOnDisk(layer, path, file), sources)
}
