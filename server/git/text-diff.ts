import { mkdirSync, writeFileSync } from 'node:fs'
import { dirname, join } from 'node:path'
import type { Hunk } from '../../src/core/change/revision.ts'
import { COMPARE_OPTIONS, PATCH_OPTIONS, scanHunks } from './hunks.ts'
import { gitFailure, tryGit } from './run.ts'
import { withScratchFolder } from './scratch.ts'

export type TextPair = readonly [before: Uint8Array, after: Uint8Array]

/** Has git compare texts that are in no repository, all in one process. Gives the hunks of each pair. */
export async function diffTexts(pairs: readonly TextPair[]): Promise<Hunk[][]> {
  if (pairs.length === 0) return []
  return withScratchFolder(async (folder) => {
    mkdirSync(join(folder, 'old'))
    mkdirSync(join(folder, 'new'))
    pairs.forEach(([before, after], index) => {
      writeFileSync(join(folder, 'old', String(index)), before)
      writeFileSync(join(folder, 'new', String(index)), after)
    })
    const { status, stdout, stderr } = await tryGit(folder, {
      args: [
        'diff',
        '--no-index',
        '--text',
        '--no-renames',
        ...COMPARE_OPTIONS,
        ...PATCH_OPTIONS,
        'old',
        'new',
      ],
      env: withoutConfig(folder),
    })
    // Status 1 says that the folders differ.
    if (status !== 0 && status !== 1) throw gitFailure('compare two versions of a file', stderr)
    const hunks = scanHunks(stdout, /^diff --git .*\/(\d+)$/)
    return pairs.map((_, index) => hunks.get(String(index)) ?? [])
  })
}

/** Only `git diff` compares plain files, and it obeys all of the user's config unless it finds none. */
function withoutConfig(folder: string): NodeJS.ProcessEnv {
  return {
    HOME: folder,
    XDG_CONFIG_HOME: folder,
    GIT_CEILING_DIRECTORIES: dirname(folder),
    GIT_ATTR_NOSYSTEM: '1',
    GIT_CONFIG_NOSYSTEM: '1',
    GIT_CONFIG_GLOBAL: undefined,
    GIT_CONFIG_COUNT: undefined,
    GIT_CONFIG_PARAMETERS: undefined,
  }
}
