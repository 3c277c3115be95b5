import type { Commit } from '../../src/core/change/revision.ts'
import { findObjects, readObjects } from './objects.ts'
import { askGit, git } from './run.ts'

export interface LoggedCommit extends Commit {
  readonly parents: readonly string[]
}

/** The commit that each name stands for. Names that stand for none are left out. */
export async function resolveCommits(root: string, names: readonly string[]): Promise<Map<string, string>> {
  const peeled = (name: string): string => `${name}^{commit}`
  const objects = await findObjects(root, names.map(peeled))
  return new Map(
    names.flatMap((name) => {
      const commit = objects.get(peeled(name))
      return commit ? [[name, commit.id]] : []
    }),
  )
}

/** The latest `count` commits that `head` has and `base` lacks, oldest first. */
export async function listCommits(
  root: string,
  base: string | null,
  head: string,
  count: number,
): Promise<LoggedCommit[]> {
  const range = base ? [head, `^${base}`] : [head]
  // `rev-list`, because the user's config can add notes, signatures and other names to `log`.
  const output = await git(root, 'list the commits', {
    args: [
      'rev-list',
      '--topo-order',
      '--reverse',
      `--max-count=${count}`,
      '--encoding=UTF-8',
      '--format=%x00%H%x00%P%x00%an%x00%s%x00%b%x00',
      ...range,
      '--',
    ],
  })
  const records = output.toString().matchAll(/\0([^\0]*)\0([^\0]*)\0([^\0]*)\0([^\0]*)\0([^\0]*)\0/g)
  return [...records].map(([, id = '', parents = '', author = '', subject = '', body = '']) => ({
    id,
    parents: parents ? parents.split(' ') : [],
    author,
    subject,
    body: body.trimEnd(),
  }))
}

/** The latest commit that `commit` shares with any of `others`. */
export function mergeBase(
  root: string,
  commit: string,
  others: readonly string[],
): Promise<string | undefined> {
  return askGit(root, 'merge-base', commit, ...others)
}

/** At the edge of a shallow clone git reports no parents, but the commit itself still names them. */
export async function namesParent(root: string, commit: string): Promise<boolean> {
  const objects = await readObjects(root, [commit])
  return /^tree \w+\nparent /.test(String(objects.get(commit)))
}
