import { lstatSync } from 'node:fs'
import type { ByteString } from '../../src/core/change/patch/byte-string.ts'
import { git } from './run.ts'

/** A path that differs from HEAD, in the index or in the work tree. */
export interface DirtyPath {
  readonly path: ByteString
  /** How the work tree differs from the index. `staged` means that it does not. */
  readonly state: 'staged' | 'changed' | 'deleted' | 'untracked'
  /** In the work tree. */
  readonly size: number
}

/** Everything that is not committed and not ignored, except for untracked repositories inside this one. */
export async function listDirtyPaths(root: string): Promise<DirtyPath[]> {
  const output = await git(root, 'list the uncommitted changes', {
    args: [
      'status',
      '--porcelain',
      '-z',
      '--untracked-files=all',
      '--no-renames',
      '--ignore-submodules=dirty',
    ],
  })
  return output
    .toString('latin1')
    .split('\0')
    .filter((entry) => entry !== '' && !entry.endsWith('/'))
    .map((entry) => {
      const path = entry.slice(3)
      const state = stateOf(entry.slice(0, 2))
      return { path, state, size: state === 'deleted' ? 0 : sizeOf(root, path) }
    })
}

function stateOf(code: string): DirtyPath['state'] {
  if (code === '??') return 'untracked'
  // In a conflict, the letters tell of the two branches rather than of the work tree.
  if (code.includes('U') || code === 'DD') return 'changed'
  if (code.endsWith('D')) return 'deleted'
  return code.endsWith(' ') ? 'staged' : 'changed'
}

function sizeOf(root: string, path: ByteString): number {
  try {
    return lstatSync(Buffer.concat([Buffer.from(`${root}/`), Buffer.from(path, 'latin1')])).size
  } catch {
    return 0
  }
}
