import { existsSync } from 'node:fs'
import { realpath, stat } from 'node:fs/promises'
import { dirname, join } from 'node:path'
import { StetError } from '../../src/core/errors.ts'
import { askGit, GitMissingError, gitFailure, lineOf, tryGit } from './run.ts'

/** Where Stet was started. */
export interface Workspace {
  /** The real path of the worktree's top, or of the folder itself outside a repository. */
  readonly root: string
  /** The real path of the folder that relative paths start from. */
  readonly cwd: string
  readonly isRepository: boolean
  /** Null on a detached HEAD, and outside a repository. */
  readonly branch: string | null
}

export async function findWorkspace(dir: string): Promise<Workspace> {
  const cwd = await realFolder(dir)
  const plainFolder: Workspace = { root: cwd, cwd, isRepository: false, branch: null }
  try {
    const [top, head] = await Promise.all([
      tryGit(cwd, { args: ['rev-parse', '--show-toplevel'] }),
      askGit(cwd, 'symbolic-ref', '--quiet', 'HEAD'),
    ])
    if (top.stderr.includes('not a git repository (or any')) return plainFolder
    if (top.status !== 0) throw gitFailure(`open ${cwd}`, top.stderr)
    const branch = head?.replace(/^refs\/heads\//, '') ?? null
    return { root: await realpath(lineOf(top.stdout)), cwd, isRepository: true, branch }
  } catch (error) {
    // Patches and plain files need no git.
    if (error instanceof GitMissingError && !hasGitFolderAbove(cwd)) return plainFolder
    throw error
  }
}

/** Git's `user.name`, if git is there and knows one. */
export function userName(workspace: Workspace): Promise<string | undefined> {
  return askGit(workspace.root, 'config', '--get', 'user.name').catch(() => undefined)
}

async function realFolder(dir: string): Promise<string> {
  const stats = await stat(dir).catch(() => undefined)
  if (stats?.isDirectory()) return realpath(dir)
  throw new StetError(`There is no folder ${dir}.`, 'Check the path, and try again.')
}

function hasGitFolderAbove(dir: string): boolean {
  return existsSync(join(dir, '.git')) || (dirname(dir) !== dir && hasGitFolderAbove(dirname(dir)))
}
