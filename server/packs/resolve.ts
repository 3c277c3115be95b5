import { StetError } from '../../src/core/errors.ts'
import type { VerbPack } from '../../src/core/verbs/pack.ts'
import { mergePack } from './merge.ts'
import { type ParsedPack, parsePack } from './parse.ts'
import { LAYERS, type PackSource } from './sources.ts'

/** The file that a name means: the one in the highest layer. `sources` come highest first. */
export function findSource(name: string, sources: readonly PackSource[]): PackSource | undefined {
  const [first, second] = sources.filter((source) => source.name === name.toLowerCase())
  if (first && second?.layer === first.layer) {
    throw new StetError(
      `${first.file} and ${second.file} are both the pack "${first.name}".`,
      'Remove or rename one of them.',
    )
  }
  return first
}

export function listNames(sources: readonly PackSource[]): string {
  return [...new Set(sources.map((source) => source.name))].sort().join(', ')
}

/** A pack sees its own layer and those below, so no project can change what a user's or a bundled pack means. */
function visibleFrom(source: PackSource, sources: readonly PackSource[]): PackSource[] {
  return sources.filter((other) => {
    const stepsDown = LAYERS.indexOf(other.layer) - LAYERS.indexOf(source.layer)
    return stepsDown > 0 || (stepsDown === 0 && other.name !== source.name)
  })
}

function baseOf(
  { content, document }: ParsedPack,
  visible: readonly PackSource[],
  extending: readonly PackSource[],
): PackSource | undefined {
  if (content.extends === undefined) return undefined
  const base = findSource(content.extends, visible)
  if (!base) {
    const cause = `there is no pack "${content.extends}" to extend`
    throw document.errorAt(['extends'], cause, `Use one of ${listNames(visible)}`)
  }
  if (extending.includes(base)) {
    const circle = [...extending.slice(extending.indexOf(base)), base].map(({ name }) => name).join(' → ')
    throw document.errorAt(
      ['extends'],
      `packs extend each other in a circle (${circle})`,
      'Extend another pack',
    )
  }
  return base
}

/** Reads a pack and those that it extends, and no others. */
export async function resolvePack(
  source: PackSource,
  sources: readonly PackSource[],
  extending: readonly PackSource[] = [],
): Promise<VerbPack> {
  const parsed = parsePack(await source.read(), source.file)
  const chain = [...extending, source]
  const base = baseOf(parsed, visibleFrom(source, sources), chain)
  return mergePack(source.name, parsed, base && (await resolvePack(base, sources, chain)))
}
