import { execFileSync } from 'node:child_process'
import { createHash } from 'node:crypto'
import { existsSync, mkdirSync, readdirSync, readFileSync } from 'node:fs'
import { join, relative, sep } from 'node:path'
import spawn from 'cross-spawn'
import PAIRS from './releases.json' with { type: 'json' }

export type Pair = (typeof PAIRS)[number]
export { PAIRS }

const CACHE = join(import.meta.dirname, '../../../node_modules/.cache/stet-bench-anchors')

/** Fetches a release without running any of it, and returns the folder that it is unpacked in. */
export function unpack(pair: Pair, end: 'before' | 'after'): string {
  const { version, sha256 } = pair[end]
  const folder = join(CACHE, sha256)
  if (existsSync(join(folder, 'package'))) return join(folder, 'package')

  mkdirSync(folder, { recursive: true })
  const release = `${pair.name}@${version}`
  const packed = spawn.sync('npm', ['pack', '--ignore-scripts', '--loglevel=error', release], { cwd: folder })
  if (packed.status !== 0) throw new Error(`npm could not fetch ${release}:\n${packed.stderr}`)
  const archive = String(packed.stdout).trim()
  const hash = createHash('sha256').update(readFileSync(join(folder, archive)))
  if (hash.digest('hex') !== sha256) throw new Error(`${release} is not the release that was labelled.`)
  execFileSync('tar', ['-xzf', archive], { cwd: folder })
  return join(folder, 'package')
}

/** The text of each file in the pair's languages, by path, in path order. */
export function sourcesOf(pair: Pair, end: 'before' | 'after'): Map<string, string> {
  const root = unpack(pair, end)
  const paths = readdirSync(root, { recursive: true, withFileTypes: true })
    .filter((entry) => entry.isFile() && pair.extensions.includes(entry.name.split('.').at(-1)))
    .map((entry) => relative(root, join(entry.parentPath, entry.name)).replaceAll(sep, '/'))
    .filter((path) => !/(^|\/)(dist|node_modules)\//.test(path))
  return new Map(paths.sort().map((path) => [path, readFileSync(join(root, path), 'utf8')]))
}
