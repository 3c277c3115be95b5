import type { Browser } from '@playwright/test'
import type { ChangeName } from './changes.ts'
import type { Tool } from './tools.ts'

/** What each part of the benchmark is given. */
export interface Bench {
  browser: Browser
  changes: ChangeName[]
  runs: number
  difit?: Tool
}
