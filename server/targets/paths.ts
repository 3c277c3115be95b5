import { readFileSync, realpathSync, statSync } from 'node:fs'
import { isAbsolute, join, relative, resolve, sep } from 'node:path'
import { StetError } from '../../src/core/errors.ts'
import type { Workspace } from '../git/workspace.ts'
import { isOversized } from './limits.ts'

/** A path as it was typed, now from the root and with `/`. It starts with `../` if it lies outside. */
export function pathFromRoot(workspace: Workspace, typed: string): string {
  const absolute = resolve(workspace.cwd, typed)
  return relativePath(workspace.root, realPathOf(absolute) ?? absolute)
}

export function relativePath(root: string, absolute: string): string {
  return relative(root, absolute).split(sep).join('/') || '.'
}

export function realPathOf(path: string): string | undefined {
  try {
    return realpathSync.native(path)
  } catch {
    return undefined
  }
}

/** Whether a path from the root stays below it. On Windows a backslash parts folders too, and a drive starts anew. */
export function isInside(path: string): boolean {
  return !/(^|[\\/])(\.\.|\.git)([\\/]|$)|^[\\/]|\0/i.test(path) && !isAbsolute(path)
}

/** The size of a regular file. Follows no symlink, which could lead out of the root. */
export function sizeInside(root: string, path: string): number | undefined {
  const location = join(root, path)
  const stats = realPathOf(location) === location ? statSync(location, { throwIfNoEntry: false }) : undefined
  return stats?.isFile() ? stats.size : undefined
}

export function readInside(root: string, path: string): Buffer | undefined {
  try {
    const size = sizeInside(root, path)
    return size === undefined || isOversized(size) ? undefined : readFileSync(join(root, path))
  } catch {
    return undefined
  }
}

export function unreadable(path: string, error: unknown): StetError {
  switch ((error as NodeJS.ErrnoException).code) {
    case 'ENOENT':
    case 'ENOTDIR':
      return new StetError(`There is no file or folder ${path}.`, 'Check the path, and try again.')
    case 'EISDIR':
      return new StetError(`${path} is a folder, not a file.`, 'Name a file, and try again.')
    default:
      return new StetError(`Stet could not read ${path}.`, 'Check its permissions, or leave it out.')
  }
}
