import { readObjects } from './objects.ts'
import { git } from './run.ts'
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
