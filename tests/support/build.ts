import { join } from 'node:path'
import { fileURLToPath } from 'node:url'

export const ROOT = fileURLToPath(new URL('../..', import.meta.url))

/** The `stet` under test: the production build, unless the variable names another copy. */
export const STET_BIN = process.env.STET_BIN || join(ROOT, 'dist', 'server', 'stet.js')

// Set here, in a running test, so that the processes it starts are measured and the test runner's own are not.
if (process.env.STET_NODE_COVERAGE) process.env.NODE_V8_COVERAGE = process.env.STET_NODE_COVERAGE
