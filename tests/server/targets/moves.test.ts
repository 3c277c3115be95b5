import { describe, expect, it } from 'vitest'
import { createRepository, temporaryDirectory } from '../../support/repository.ts'
import { type Captured, capture, capturePatch, numberedLines } from './capturing.ts'

const TOTAL = 'function total(items) {\n  return items.reduce(addPrice, 0)\n}\n'
const indented = (text: string) => text.replace(/^(?=.)/gm, '  ')

function change(before: Record<string, string>, after: Record<string, string>) {
  const repo = createRepository()
  for (const files of [before, after]) {
    for (const [path, text] of Object.entries(files)) repo.write(path, text)
    repo.commit('Change')
  }
  return repo
}

const movesOf = ({ files }: Captured) =>
  Object.fromEntries(files.flatMap((file) => ('moves' in file ? [[file.path, file.moves]] : [])))

describe('moved lines', () => {
  it('follow a block into another file and a deeper indentation, in a commit and in its patch alone', async () => {
    const repo = change(
      { 'cart.js': numberedLines(20) + TOTAL },
      { 'cart.js': numberedLines(20), 'sums.js': `namespace Sums {\n${indented(TOTAL)}}\n` },
    )
    const expected = {
      'cart.js': [{ side: 'old', line: 21, count: 3, other: { path: 'sums.js', line: 2 } }],
      'sums.js': [{ side: 'new', line: 2, count: 3, other: { path: 'cart.js', line: 21 } }],
    }
    expect(movesOf(await capture(repo.dir, 'HEAD'))).toEqual(expected)
    expect(movesOf(await capturePatch(temporaryDirectory(), repo.gitBytes('show')))).toEqual(expected)
  })

  it('are those that git colours as moved, which leaves out braces and short lines', async () => {
    const [head, middle, tail] = ['head', 'middle', 'tail'].map((name) =>
      numberedLines(9).replaceAll('line', name),
    )
    const repo = change(
      { 'a.js': `${TOTAL}${head}return null\n}\n\n${middle}${tail}` },
      { 'a.js': `${head}${middle}${TOTAL}${tail}return null\n}\n\n` },
    )
    const coloured = repo.git('-c', 'color.diff.newMoved=blue', 'show', '--color', '--color-moved=blocks')
    const byGit = coloured.split('\n').filter((line) => line.startsWith('\x1b[34m+'))
    const arrived = movesOf(await capture(repo.dir, 'HEAD'))['a.js'].filter(({ side }) => side === 'new')
    expect(arrived).toEqual([
      { side: 'new', line: 19, count: byGit.length, other: { path: 'a.js', line: 1 } },
    ])
  })

  it('leave out a block that is wrapped where it stands, though git splits it into hunks', async () => {
    const body = ['first', 'second', 'third']
      .map((name) => `if (${name}Ready) {\n  if (${name}Wanted) {\n    deliver(${name}Parcel)\n  }\n}\n`)
      .join('\n')
    const revision = await capture(
      change({ 'a.js': body }, { 'a.js': `try {\n${indented(body)}}\n` }).dir,
      'HEAD',
    )
    expect(revision.file('a.js').hunks.length).toBeGreaterThan(1)
    expect(movesOf(revision)).toEqual({})
  })

  it('leave out new line ends, and generated files', async () => {
    const repo = change(
      { 'a.js': TOTAL, 'yarn.lock': TOTAL + numberedLines(9) },
      { 'a.js': TOTAL.replaceAll('\n', '\r\n'), 'yarn.lock': numberedLines(9) + TOTAL },
    )
    expect(movesOf(await capture(repo.dir, 'HEAD'))).toEqual({})
  })
})
