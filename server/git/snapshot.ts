import { existsSync } from 'node:fs'
import { copyFile, realpath, stat, utimes } from 'node:fs/promises'
import { dirname, join, resolve } from 'node:path'
import { StetError } from '../../src/core/errors.ts'
import { type GitCall, git, gitFailure, lineOf, tryGit } from './run.ts'
import { withScratchFolder } from './scratch.ts'
import type { DirtyPath } from './status.ts'

const PURPOSE = 'take a snapshot of the uncommitted changes'

/** Fixed, so that the same work on the same parent is the same commit on any machine, on any day. */
const SIGNATURE = {
  GIT_AUTHOR_NAME: 'Stet',
  GIT_AUTHOR_EMAIL: 'stet@stet.invalid',
  GIT_AUTHOR_DATE: '2000-01-01T00:00:00Z',
  GIT_COMMITTER_NAME: 'Stet',
  GIT_COMMITTER_EMAIL: 'stet@stet.invalid',
  GIT_COMMITTER_DATE: '2000-01-01T00:00:00Z',
}

/** Commits the index, with `paths` as they are in the work tree. No ref moves, and the user's index is only read. */
export async function snapshotWorkTree(
  root: string,
  parent: string | null,
  paths: readonly DirtyPath[],
): Promise<string> {
  return withIndexCopy(root, join(await gitFolder(root), 'index'), async (onCopy) => {
    const update = async (options: string[], states: Array<DirtyPath['state']>): Promise<void> => {
      const names = paths.filter(({ state }) => states.includes(state)).map(({ path }) => `${path}\0`)
      if (names.length === 0) return
      const input = Buffer.from(names.join(''), 'latin1')
      await git(root, PURPOSE, { ...onCopy, args: ['update-index', ...options, '-z', '--stdin'], input })
    }
    // By force, because git will not look for a path whose folder has become a symlink.
    await update(['--force-remove'], ['deleted'])
    await update(['--add', '--remove', '--replace'], ['changed', 'untracked'])
    return commitIndex(root, parent, onCopy)
  })
}

/** Commits the index as it is. No ref moves, and the user's index is only read. */
export async function snapshotIndex(root: string, parent: string | null): Promise<string> {
  const folder = await gitFolder(root)
  const index = (await indexOfHook(folder)) ?? join(folder, 'index')
  return withIndexCopy(root, index, (onCopy) => commitIndex(root, parent, onCopy))
}

type OnCopy = Pick<GitCall, 'config' | 'env'>

function withIndexCopy<T>(root: string, index: string, use: (onCopy: OnCopy) => Promise<T>): Promise<T> {
  return withScratchFolder(async (folder) => {
    const copy = resolve(root, folder, 'index')
    if (existsSync(index)) {
      // Git rereads files that are as new as the index. A newer copy would hide an edit made in that instant.
      const writtenAt = Math.floor((await stat(index)).mtimeMs / 1000)
      await copyFile(index, copy)
      await utimes(copy, writtenAt, writtenAt)
    }
    return use({
      env: { GIT_INDEX_FILE: copy },
      config: { 'core.splitIndex': false, 'core.safecrlf': false },
    })
  })
}

async function commitIndex(root: string, parent: string | null, onCopy: OnCopy): Promise<string> {
  const tree = await tryGit(root, { ...onCopy, args: ['write-tree'] })
  if (tree.stderr.includes('unmerged')) {
    throw new StetError(
      'The index has conflicts that are not resolved.',
      'Resolve and stage them, or run `stet` without --staged to review the files as they are.',
    )
  }
  if (tree.status !== 0) throw gitFailure(PURPOSE, tree.stderr)
  const commit = await git(root, PURPOSE, {
    args: ['commit-tree', '--no-gpg-sign', ...(parent ? ['-p', parent] : []), lineOf(tree.stdout)],
    input: 'Uncommitted work\n',
    env: SIGNATURE,
    config: { 'i18n.commitEncoding': 'UTF-8' },
  })
  return lineOf(commit)
}

async function gitFolder(root: string): Promise<string> {
  return realpath(lineOf(await git(root, PURPOSE, { args: ['rev-parse', '--absolute-git-dir'] })))
}

/** During `git commit --all`, what is about to be committed lies in another index, which hooks are told of. */
async function indexOfHook(gitFolder: string): Promise<string | undefined> {
  const named = process.env.GIT_INDEX_FILE
  const index = named && (await realpath(named).catch(() => undefined))
  return index && dirname(index) === gitFolder ? index : undefined
}
