import { readFileSync } from 'node:fs'
import { join } from 'node:path'
import { fileURLToPath } from 'node:url'

// This module runs as ROOT/server/installation.ts, or bundled into a chunk in ROOT/BUILD/server/.
const parent = fileURLToPath(new URL('..', import.meta.url))
const fromSource = new URL(import.meta.url).pathname.endsWith('.ts')
const root = fromSource ? parent : join(parent, '..')
const build = fromSource ? join(root, 'dist') : parent

const manifest: { version: string } = JSON.parse(readFileSync(join(root, 'package.json'), 'utf8'))

export const VERSION = manifest.version

/** The built app, which the hub serves. */
export const APP_DIR = join(build, 'app')

export const BUNDLED_PACKS_DIR = join(root, 'verb-packs')
