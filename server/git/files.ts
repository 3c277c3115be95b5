import { readObjects } from './objects.ts'
import { git, tryGit } from './run.ts'
import type { Workspace } from './workspace.ts'

/**
 * The regular files directly in a folder of a commit, in git's order; none when the folder is absent.
 * `folder` and the paths returned start from the root.
 */
export async function readFolderAt(
  workspace: Workspace,
  commit: string,
  folder: string,
): Promise<Array<{ path: string; bytes: Uint8Array }>> {
  const listing = await git(workspace.root, `list ${folder} in commit ${commit}`, {
    args: ['ls-tree', '-z', '--end-of-options', commit, `./${folder}/`],
  })
  const files = listing
    .toString()
    .split('\0')
    .flatMap((entry) => {
      const [, id, path] = /^100\d{3} blob (\w+)\t(.+)$/s.exec(entry) ?? []
      return id && path ? [{ id, path }] : []
    })
  const contents = await readObjects(
    workspace.root,
    files.map((file) => file.id),
  )
  return files.flatMap(({ id, path }) => {
    const bytes = contents.get(id)
    return bytes ? [{ path, bytes }] : []
  })
}

export interface CommittedFile {
  readonly path: string
  readonly id: string
  readonly size: number
}

/** Windows allows a command 32,767 characters. */
const PATHS_PER_CALL = 30

/** Those of `paths` that are regular files in a commit, in the same order. None if there is no such commit. */
export async function findFilesAt(
  root: string,
  commit: string,
  paths: readonly string[],
): Promise<CommittedFile[]> {
  const found = new Map<string, CommittedFile>()
  for (let start = 0; start < paths.length; start += PATHS_PER_CALL) {
    const { stdout } = await tryGit(root, {
      args: ['ls-tree', '-z', '--long', commit, '--', ...paths.slice(start, start + PATHS_PER_CALL)],
      env: { GIT_LITERAL_PATHSPECS: '1' },
    })
    for (const entry of stdout.toString().split('\0')) {
      const [, id, size, path] = /^100\d{3} blob (\w+) +(\d+)\t(.+)$/s.exec(entry) ?? []
      if (id && path) found.set(path, { path, id, size: Number(size) })
    }
  }
  return paths.flatMap((path) => found.get(path) ?? [])
}
