import { expose } from 'comlink'
import type { renderProse } from './render-prose.ts'
import { tokenize } from './tokenize.ts'

const jobs = {
  tokenize,
  renderProse: async (...sides: Parameters<typeof renderProse>) =>
    (await import('./render-prose.ts')).renderProse(...sides),
}
export type Jobs = typeof jobs

expose(jobs)
