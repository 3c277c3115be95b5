import { git } from './run.ts'

/** Keeps commits from garbage collection, so that a revision outlasts a rebase or a deleted branch. */
export async function pinCommits(root: string, commits: readonly string[]): Promise<void> {
  await git(root, 'pin the revision under refs/stet/', {
    args: ['update-ref', '--stdin'],
    // One order and some patience, because another process may be pinning the same commits.
    input: [...new Set(commits)]
      .sort()
      .map((commit) => `update refs/stet/pins/${commit} ${commit}\n`)
      .join(''),
    config: { 'core.filesRefLockTimeout': 5000, 'core.logAllRefUpdates': false },
  })
}
