import { join, resolve } from 'node:path'
import { findObjects, readObjects } from './objects.ts'
import { type GitCall, git, NOWHERE } from './run.ts'
import { withScratchFolder } from './scratch.ts'

const PURPOSE = 'read .gitattributes'

/** By path: true where an attribute is set, and false where it is unset. Other paths are left out. */
export type Verdicts = ReadonlyMap<string, boolean>

/** As the work tree's `.gitattributes` files have it. */
export function attributeOnDisk(root: string, name: string, paths: readonly string[]): Promise<Verdicts> {
  return checkAttribute(root, paths, { args: [name] })
}

/** As a commit has it. `check-attr --source` needs git 2.40, so the commit's rules go into an index of their own. */
export async function attributeAt(
  root: string,
  commit: string,
  name: string,
  paths: readonly string[],
): Promise<Verdicts> {
  const names = foldersAbove(paths).map((folder) => `${commit}:${folder}.gitattributes`)
  const files = [...(await findObjects(root, names))].filter(([, { type }]) => type === 'blob')
  const rules = await readObjects(
    root,
    files.map(([, { id }]) => id),
  )
  if (![...rules.values()].some((bytes) => bytes.includes(name))) return new Map()
  return withScratchFolder(async (folder) => {
    const env = { GIT_INDEX_FILE: resolve(root, join(folder, 'index')) }
    await git(root, PURPOSE, {
      args: ['update-index', '-z', '--index-info'],
      input: files.map(([file, { id }]) => `100644 ${id}\t${file.slice(commit.length + 1)}\0`).join(''),
      config: { 'core.splitIndex': false },
      env,
    })
    return checkAttribute(root, paths, { args: ['--cached', name], env })
  })
}

/** Each ends with a slash, but for the root, which is empty. */
function foldersAbove(paths: readonly string[]): string[] {
  const folders = new Set([''])
  for (const path of paths) {
    for (let end = path.indexOf('/'); end !== -1; end = path.indexOf('/', end + 1)) {
      folders.add(path.slice(0, end + 1))
    }
  }
  return [...folders]
}

async function checkAttribute(
  root: string,
  paths: readonly string[],
  { args, env }: GitCall,
): Promise<Verdicts> {
  const output = await git(root, PURPOSE, {
    args: ['check-attr', '-z', '--stdin', ...args],
    input: paths.map((path) => `${path}\0`).join(''),
    config: { 'core.attributesFile': NOWHERE, 'core.ignoreCase': false },
    env: { ...env, GIT_ATTR_NOSYSTEM: '1' },
  })
  const verdicts = new Map<string, boolean>()
  for (const [, path = '', value] of output.toString().matchAll(/([^\0]*)\0[^\0]*\0([^\0]*)\0/g)) {
    if (value !== 'unspecified') verdicts.set(path, value !== 'unset' && value !== 'false')
  }
  return verdicts
}
