import { join } from 'node:path'
import { fileURLToPath } from 'node:url'

export const ROOT = fileURLToPath(new URL('../..', import.meta.url))

/** The `stet` under test: the production build, unless the variable names another copy. */
export const STET_BIN = process.env.STET_BIN || join(ROOT, 'dist', 'server', 'stet.js')
