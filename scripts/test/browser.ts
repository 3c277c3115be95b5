import { spawnSync } from 'node:child_process'
import { messageOf } from '../../src/core/errors.ts'
import { findChromium } from '../../tests/support/chromium.ts'
import { fail, runNode } from '../setup/run.js'
import { PLAYWRIGHT } from './runners.ts'

/** Only as root, as in a container: a test run never asks for a password. */
function installFromApt(): boolean {
  if (process.getuid?.() !== 0) return false
  const env = { ...process.env, DEBIAN_FRONTEND: 'noninteractive' }
  const apt = (...args: string[]): boolean =>
    spawnSync('apt-get', args, { env, stdio: 'inherit' }).status === 0
  // Ubuntu's package of this name only points at a snap, and its version check shows that.
  return (
    apt('update', '-qq') &&
    apt('install', '-qq', '--no-install-recommends', 'chromium', 'fonts-noto-color-emoji') &&
    spawnSync('chromium', ['--version']).status === 0
  )
}

export function ensureChromium(): void {
  try {
    if (findChromium()) return
  } catch (error) {
    fail(messageOf(error), '')
  }
  console.error('Installing Chromium…')
  if (installFromApt() || runNode([PLAYWRIGHT, 'install', '--no-shell', 'chromium'])) return
  fail('Chromium could not be installed.', 'Install Chromium or Chrome, or set STET_CHROMIUM to its path.')
}
