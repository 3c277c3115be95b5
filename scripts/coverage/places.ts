import { join } from 'node:path'

/** Where the measured build is, and where a test run leaves what it measured. */
export interface CoveragePlaces {
  readonly app: string
  readonly server: string
  readonly runs: string
  readonly vitest: string
  readonly node: string
  readonly browser: string
}

export function coveragePlaces(root: string): CoveragePlaces {
  const runs = join(root, 'coverage', 'runs')
  return {
    app: join(root, 'coverage', 'app'),
    server: join(root, 'coverage', 'server'),
    runs,
    vitest: join(runs, 'vitest'),
    node: join(runs, 'node'),
    browser: join(runs, 'browser'),
  }
}
