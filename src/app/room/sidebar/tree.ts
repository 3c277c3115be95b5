import type { FileChange } from '../../../core/change/revision.ts'

export interface TreeRow {
  /** A folder's path ends with `/`. */
  readonly path: string
  readonly name: string
  readonly depth: number
  readonly file?: FileChange
}

/** The folder directly under `parent` that holds a path. Undefined for a file that is directly in `parent`. */
function folderUnder(parent: string, path: string): string | undefined {
  const end = path.indexOf('/', parent.length)
  return end === -1 ? undefined : path.slice(0, end + 1)
}

/** A folder that holds only one folder shares its row. `first` and `last` stand for all of its sorted paths. */
function deepestCommon(folder: string, first: string, last: string): string {
  const inner = folderUnder(folder, first)
  return inner !== undefined && last.startsWith(inner) ? deepestCommon(inner, first, last) : folder
}

/** Files in the order of the page, under their folders. Sorted paths keep each folder's files together. */
export function treeRows(files: readonly FileChange[], parent = '', depth = 0): TreeRow[] {
  const groups = new Map<string, FileChange[]>()
  for (const file of files) {
    const key = folderUnder(parent, file.path) ?? file.path
    const group = groups.get(key) ?? []
    group.push(file)
    groups.set(key, group)
  }
  return [...groups].flatMap(([key, group]) => {
    if (!key.endsWith('/')) return { path: key, name: key.slice(parent.length), depth, file: group[0] }
    const path = deepestCommon(key, group[0]?.path ?? key, group.at(-1)?.path ?? key)
    return [{ path, name: path.slice(parent.length, -1), depth }, ...treeRows(group, path, depth + 1)]
  })
}
