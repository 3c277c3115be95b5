import { lstatSync, readdirSync } from 'node:fs'
import { posix } from 'node:path'
import { type ByteString, decodeName } from '../../src/core/change/patch/byte-string.ts'
import { tryGit } from '../git/run.ts'
import { checkFileCount } from './limits.ts'
import { unreadable } from './paths.ts'

/** Where no `.gitignore` says what to leave out. */
const SKIPPED = new Set(['.git', '.review', 'node_modules'])

/** The paths of the files under a folder, from that folder. A symlink is listed, not followed. */
export async function listFolder(folder: string): Promise<ByteString[]> {
  const known = await listWithGit(folder)
  // Git lists nothing in a folder that it ignores, but this one was asked for by name.
  return known.length > 0 ? known : walk(folder)
}

/** A path for `node:fs`, in bytes, because a name need not be UTF-8. */
export function locate(folder: string, path: ByteString): Buffer {
  return Buffer.concat([Buffer.from(`${folder}/`), Buffer.from(path, 'latin1')])
}

async function listWithGit(folder: string): Promise<ByteString[]> {
  const args = ['ls-files', '-z', '--cached', '--others', '--exclude-standard']
  const result = await tryGit(folder, { args }).catch(() => undefined)
  if (result?.status !== 0) return []
  const paths = [...new Set(result.stdout.toString('latin1').split('\0'))].filter((path) => path !== '')
  checkFileCount(paths.length)
  return paths.filter(inRealFolders(folder))
}

/** The index may still hold the files of a folder that is gone, or has become a symlink to somewhere else. */
function inRealFolders(folder: string): (path: ByteString) => boolean {
  const verdicts = new Map<ByteString, boolean>([['.', true]])
  return function isInRealFolder(path: ByteString): boolean {
    const parent = posix.dirname(path)
    const verdict =
      verdicts.get(parent) ??
      (isInRealFolder(parent) &&
        lstatSync(locate(folder, parent), { throwIfNoEntry: false })?.isDirectory() === true)
    verdicts.set(parent, verdict)
    return verdict
  }
}

function walk(folder: string): ByteString[] {
  const paths: ByteString[] = []
  const pending: ByteString[] = ['']
  for (let prefix = pending.pop(); prefix !== undefined; prefix = pending.pop()) {
    try {
      for (const entry of readdirSync(locate(folder, prefix), { withFileTypes: true, encoding: 'latin1' })) {
        if (SKIPPED.has(entry.name)) continue
        if (entry.isDirectory()) pending.push(`${prefix}${entry.name}/`)
        else paths.push(prefix + entry.name)
      }
    } catch (error) {
      throw unreadable(`${folder}/${decodeName(prefix)}`, error)
    }
    checkFileCount(paths.length)
  }
  return paths
}
