import { createHash } from 'node:crypto'
import { existsSync, mkdirSync, readdirSync, readFileSync, rmSync, statSync, writeFileSync } from 'node:fs'
import { dirname, join } from 'node:path'
import { fail, ROOT, runNode } from './run.js'

/** @typedef {'dist' | 'coverage'} Build The folder of the production build, or of the one that tests measure. */
/** @typedef {'server' | 'app'} Part */

/** @type {Part[]} */
export const PARTS = ['server', 'app']

const COMMON_INPUTS = ['package-lock.json', 'tsconfig.base.json', 'vite.config.ts', 'scripts/build']
const INPUTS = { server: ['server', 'src/core'], app: ['index.html', 'public', 'src'] }

/**
 * @param {string} path relative to the root
 * @returns {string[]}
 */
function filesUnder(path) {
  const stats = statSync(join(ROOT, path), { throwIfNoEntry: false })
  if (!stats?.isDirectory()) return stats ? [path] : []
  return readdirSync(join(ROOT, path))
    .sort()
    .flatMap((name) => filesUnder(`${path}/${name}`))
}

/**
 * Of contents and not of times, which a checkout or a copy changes.
 * @param {Part} part
 * @returns {string}
 */
function fingerprintOf(part) {
  const hash = createHash('sha256')
  for (const path of [...COMMON_INPUTS, ...INPUTS[part]].flatMap(filesUnder)) {
    hash.update(`\0${path}\0`).update(readFileSync(join(ROOT, path)))
  }
  return hash.digest('hex')
}

/**
 * @param {Build} build
 * @param {Part} part
 * @returns {string} the file that records what the part was last built from
 */
function stampOf(build, part) {
  return join(ROOT, build, `${part}.stamp`)
}

/**
 * @param {Build} build
 * @param {Part} part
 * @returns {boolean}
 */
export function isBuilt(build, part) {
  const stamp = stampOf(build, part)
  if (!existsSync(stamp) || !existsSync(join(ROOT, build, part))) return false
  return readFileSync(stamp, 'utf8') === fingerprintOf(part)
}

/**
 * @param {Build} build
 * @param {Part} part
 * @returns {void}
 */
export function buildPart(build, part) {
  const stamp = stampOf(build, part)
  const fingerprint = fingerprintOf(part)
  rmSync(stamp, { force: true })
  console.error(`Building ${build}/${part}…`)
  const mode = build === 'coverage' ? 'coverage' : 'production'
  const args = ['build', '--mode', mode, '--logLevel', 'warn', ...(part === 'server' ? ['--ssr'] : [])]
  if (!runNode(['node_modules/vite/bin/vite.js', ...args], { ...process.env, NODE_ENV: 'production' })) {
    fail(`The ${part} did not build.`, 'Fix the error above, then try again.')
  }
  mkdirSync(dirname(stamp), { recursive: true })
  writeFileSync(stamp, fingerprint)
}

/**
 * @param {Build} build
 * @returns {void}
 */
export function ensureBuilt(build) {
  for (const part of PARTS) if (!isBuilt(build, part)) buildPart(build, part)
}
