import { spawnSync } from 'node:child_process'
import { existsSync, readFileSync } from 'node:fs'
import { messageOf } from '../../src/core/errors.ts'
import { findChromium } from '../../tests/support/chromium.ts'
import { fail, runNode } from '../setup/run.js'
import { PLAYWRIGHT } from './runners.ts'

/** System packages are installed only as root, as in a container: a test run never asks for a password. */
const isRoot = process.getuid?.() === 0

/** Not Ubuntu, whose package of Chromium only points at a snap. */
function isDebian(): boolean {
  return existsSync('/etc/os-release') && /^ID=debian$/m.test(readFileSync('/etc/os-release', 'utf8'))
}

function apt(...args: string[]): boolean {
  const env = { ...process.env, DEBIAN_FRONTEND: 'noninteractive' }
  return spawnSync('apt-get', ['-qq', ...args], { env, stdio: 'inherit' }).status === 0
}

function installChromium(): boolean {
  if (isRoot && isDebian()) {
    return apt('update') && apt('install', '--no-install-recommends', 'chromium', 'fonts-noto-color-emoji')
  }
  return runNode([PLAYWRIGHT, 'install', '--no-shell', ...(isRoot ? ['--with-deps'] : []), 'chromium'])
}

export function ensureChromium(): void {
  try {
    if (findChromium()) return
  } catch (error) {
    fail(messageOf(error), '')
  }
  console.error('Installing Chromium…')
  if (installChromium()) return
  fail('Chromium could not be installed.', 'Install Chromium or Chrome, or set STET_CHROMIUM to its path.')
}
