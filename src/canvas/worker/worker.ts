import { expose } from 'comlink'
import type { Block } from '../../core/prose/blocks.ts'
import { tokenize } from './tokenize.ts'

/** Markdown's parser loads only for a change that has some. */
async function renderProse(sides: { old?: string; new?: string }): Promise<Block[]> {
  const prose = await import('./render-prose.ts')
  return prose.renderProse(sides)
}

const jobs = { tokenize, renderProse }
export type Jobs = typeof jobs

expose(jobs)
