import { spawnSync } from 'node:child_process'
import { existsSync, readFileSync } from 'node:fs'
import { join } from 'node:path'
import { fail, ROOT, runNpm } from './run.js'

/** @typedef {Record<string, { version?: string, optional?: boolean }>} LockedPackages */

/**
 * @param {string} lockFile
 * @returns {LockedPackages}
 */
function packagesIn(lockFile) {
  return existsSync(lockFile) ? JSON.parse(readFileSync(lockFile, 'utf8')).packages : {}
}

/**
 * Compares the lock file with npm's own record of what it installed, which it writes last.
 * @param {string} root
 * @returns {boolean}
 */
export function isInstalled(root) {
  const installed = packagesIn(join(root, 'node_modules', '.package-lock.json'))
  return Object.entries(packagesIn(join(root, 'package-lock.json'))).every(
    ([path, { version, optional }]) =>
      path === '' || (optional && !installed[path]) || installed[path]?.version === version,
  )
}

/** @returns {void} */
function requireNode() {
  const [major = 0, minor = 0] = process.versions.node.split('.').map(Number)
  if (major > 20 || (major === 20 && minor >= 19)) return
  fail(`Stet needs Node 20.19 or later, and this is ${process.versions.node}.`, 'Install a later Node.')
}

/**
 * Enough to build. No install script runs, so nothing is compiled.
 * @returns {void}
 */
export function ensurePackages() {
  requireNode()
  if (isInstalled(ROOT)) return
  console.error('Installing packages…')
  // Not `npm ci`, which would throw away all that is installed already.
  if (!runNpm(['install', '--no-save', '--include=dev', '--ignore-scripts', '--no-audit', '--no-fund'])) {
    fail('The packages could not be installed.', "Read npm's message above, then try again.")
  }
}

/**
 * Asked of another process, because Windows cannot replace a library that this one has loaded.
 * @returns {boolean}
 */
function sqliteLoads() {
  const probe = "new (require('better-sqlite3'))(':memory:').close()"
  return spawnSync(process.execPath, ['--eval', probe], { cwd: ROOT, stdio: 'ignore' }).status === 0
}

/**
 * Enough to run. SQLite is native code, so it is fetched or compiled again when Node's version changes.
 * @returns {void}
 */
export function ensureInstalled() {
  ensurePackages()
  if (sqliteLoads()) return
  console.error('Setting up SQLite, which takes a few minutes if it has to be compiled…')
  if (runNpm(['rebuild', 'better-sqlite3']) && sqliteLoads()) return
  fail(
    'SQLite could not be set up.',
    'Let npm run the install script of better-sqlite3, which needs either GitHub or Python and a C++ compiler.',
  )
}
