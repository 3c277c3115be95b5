import fc from 'fast-check'
import { expect, test } from 'vitest'
import { fitEdit } from '../../../../src/core/change/patch/fit.ts'
import { pathOf } from '../../../../src/core/change/patch/patch.ts'
import { readPatch } from '../../../../src/core/change/patch/read-patch.ts'
import { netChanges } from '../../../../src/core/change/patch/series.ts'
import { StetError } from '../../../../src/core/errors.ts'
import { createRepository } from '../../../support/repository.ts'

const SEED = 7838
const NAMES = ['a.txt', 'two words.txt', 'deep/er/日本語.md', '-dash', 'a b/c b/d', '🎉 .txt']
const LINES = [
  '',
  ' ',
  'a',
  'b',
  'c',
  'crlf\r',
  '-- x',
  '++ y',
  '-- ',
  '@@ -1 +1 @@',
  'diff --git a/x b/x',
  '\\ No',
]

type Tree = Record<string, string>

const text = fc
  .tuple(fc.array(fc.constantFrom(...LINES), { maxLength: 25, size: 'max' }), fc.constantFrom('\n', '\n', ''))
  .map(([lines, end]) => (lines.length > 0 ? lines.join('\n') + end : ''))
const tree = fc.dictionary(fc.constantFrom(...NAMES), text, { minKeys: 2 })

const repo = createRepository()

/** Commits each tree in turn, and gives the log of all but the first. */
function patchThrough(trees: readonly Tree[], ...options: string[]): string {
  for (const files of trees) {
    repo.git('rm', '-rq', '--ignore-unmatch', '.')
    for (const [path, content] of Object.entries(files)) repo.write(path, content)
    repo.commit('Next')
  }
  return repo.gitBytes('log', '-p', '--reverse', ...options, `-${trees.length - 1}`).toString('latin1')
}

test('the reader finds the files and counts that git apply --numstat does', () => {
  const style = fc.subarray([
    '--format=email',
    '--stat',
    '--full-index',
    '--no-renames',
    '--function-context',
  ])
  const agrees = fc.property(
    tree,
    tree,
    fc.nat(3),
    style,
    fc.boolean(),
    (before, after, context, options, quoted) => {
      repo.git('config', 'core.quotePath', `${quoted}`)
      const patch = patchThrough([before, after], `-U${context}`, ...options)
      fc.pre(patch.includes('diff --git'))
      repo.write('.git/patch', Buffer.from(patch, 'latin1'))
      const counted = netChanges(readPatch(patch)).map(({ path, edit }) => {
        const sum = (column: 1 | 3): number =>
          edit?.hunks.reduce((total, hunk) => total + hunk[column], 0) ?? 0
        return `${sum(3)}\t${sum(1)}\t${path}\0`
      })
      expect(counted.join('')).toBe(repo.git('apply', '--numstat', '-z', '.git/patch'))
    },
  )
  fc.assert(agrees, { seed: SEED, numRuns: 40 })
})

test('a series, folded into one change, leads from the first tree to the last and back', () => {
  const leads = fc.property(tree, tree, tree, tree, fc.nat(3), (first, second, third, last, context) => {
    const patch = patchThrough([first, second, third, last], `-U${context}`, '--no-renames')
    const changes = netChanges(readPatch(patch))
    for (const path of NAMES) {
      const edit = changes.find((change) => pathOf(change) === path)?.edit
      const whole = { old: first[path] ?? '', new: last[path] ?? '' }
      if (!edit) expect(last[path]).toBe(first[path])
      else
        for (const side of ['old', 'new'] as const)
          expect(fitEdit(edit, [{ side, text: whole[side] }])).toEqual(whole)
    }
  })
  fc.assert(leads, { seed: SEED, numRuns: 25 })
})

function readsOrRefuses(patch: string): void {
  try {
    for (const { path, edit } of netChanges(readPatch(patch))) {
      expect(path).toMatch(/^(?!\/|\.\.\/)./s)
      expect(edit?.hunks.flat().every((value) => Number.isSafeInteger(value) && value >= 0) ?? true).toBe(
        true,
      )
      if (edit) fitEdit(edit, [{ side: 'old', text: 'a\nb\nc\n' }])
    }
  } catch (error) {
    if (!(error instanceof StetError)) throw error
  }
}

test('a mangled patch is read or refused', () => {
  const trees = fc.sample(tree, { seed: SEED, numRuns: 4 })
  const samples = [
    patchThrough(trees, '--format=email', '--stat'),
    patchThrough(trees.slice(2), '--color=always'),
  ]
  const scrap = fc.oneof(
    fc.string({ unit: fc.nat(255).map((byte) => String.fromCharCode(byte)) }),
    fc.constantFrom(
      '\n',
      '"',
      '../',
      '0',
      '999999999',
      '\n@@ -0,0 +1 @@\n',
      '\nrename to x\n',
      '\nGIT binary patch\n',
    ),
  )
  const splices = fc.array(fc.tuple(fc.nat(), fc.nat(60), scrap), { minLength: 1, maxLength: 3 })
  const survives = fc.property(fc.constantFrom(...samples), splices, (sample, edits) => {
    let patch = sample
    for (const [at, length, inserted] of edits) {
      const start = at % patch.length
      patch = patch.slice(0, start) + inserted + patch.slice(start + length)
    }
    readsOrRefuses(patch)
  })
  fc.assert(survives, { seed: SEED, numRuns: 3000 })
})

test('one very long line of any kind is read or refused without a wait', () => {
  const mail = 'From x Mon Sep 17 00:00:00 2001\n'
  const starts = [
    '',
    ' ',
    'diff --git ',
    '--- a\n+++ ',
    'Binary files ',
    'Only in ',
    `${mail}From: `,
    `${mail}\n---\n `,
  ]
  for (const start of starts) {
    for (const filler of [' ', '"', '\\', ' and ', '=?a?q?', '\x1b[1', '\xc3', 'a/']) {
      readsOrRefuses(`${start}${filler.repeat(300_000)}\n@@ -1 +1 @@\n-a\n+b\n`)
    }
  }
})
