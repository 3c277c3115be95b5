import { spawnSync } from 'node:child_process'
import { writeFileSync } from 'node:fs'
import { join } from 'node:path'
import type { Hunk } from '../../../src/core/change/revision.ts'
import { temporaryDirectory } from '../../support/repository.ts'

const folder = temporaryDirectory()

/** The runs of changed lines that git's default diff finds. */
export function gitHunks(before: string, after: string, ...flags: string[]): Hunk[] {
  writeFileSync(join(folder, 'before'), before)
  writeFileSync(join(folder, 'after'), after)
  const options = ['--no-index', '--no-ext-diff', '--no-color', '--diff-algorithm=myers', '--unified=0']
  const { stdout } = spawnSync('git', ['diff', ...options, ...flags, 'before', 'after'], {
    cwd: folder,
    maxBuffer: Infinity,
  })
  const span = (start: string, count = '1') => [Number(start) + (count === '0' ? 1 : 0), Number(count)]
  return [...String(stdout).matchAll(/^@@ -(\d+)(?:,(\d+))? \+(\d+)(?:,(\d+))? @@/gm)].map(
    (header) => [...span(header[1], header[2]), ...span(header[3], header[4])] as Hunk,
  )
}
