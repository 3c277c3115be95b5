import fc from 'fast-check'
import { describe, expect, it } from 'vitest'
import { type ChangedText, findMoves, MOST_LINES_SEARCHED } from '../../../src/core/change/moves.ts'
import type { Hunk } from '../../../src/core/change/revision.ts'

/** A file from the lines of its diff, each behind `-`, `+` or a space. */
function changed(path: string, diff: string[]): ChangedText {
  const [before, after, hunks] = [[], [], []] as [string[], string[], Hunk[]]
  diff.forEach((line, index) => {
    if (line[0] !== ' ') {
      if ((diff[index - 1] ?? ' ')[0] === ' ') hunks.push([before.length + 1, 0, after.length + 1, 0])
      hunks.at(-1)[line[0] === '-' ? 1 : 3]++
    }
    if (line[0] !== '+') before.push(line.slice(1))
    if (line[0] !== '-') after.push(line.slice(1))
  })
  return { path, hunks, old: { line: (n) => before[n - 1] }, new: { line: (n) => after[n - 1] } }
}

const signed = (sign: string, lines: string[]) => lines.map((line) => sign + line)

function arrivals(...files: ChangedText[]) {
  return [...findMoves(files)].flatMap(([path, moves]) =>
    moves
      .filter(({ side }) => side === 'new')
      .map(({ line, count, other }) => `${other.path}:${other.line} → ${path}:${line} ×${count}`),
  )
}

const TOTAL = ['function total(items) {', '  return items.reduce(addPrice, 0)', '}']

describe('finding moves', () => {
  it('tells each side of a block where the other is', () => {
    const file = changed('a', [...signed('+', TOTAL), ' start()', ...signed('-', TOTAL)])
    expect(findMoves([file]).get('a')).toEqual([
      { side: 'old', line: 2, count: 3, other: { path: 'a', line: 1 } },
      { side: 'new', line: 1, count: 3, other: { path: 'a', line: 2 } },
    ])
  })

  it('splits a block at a line that was edited on the way', () => {
    const rest = ['const shipping = rateFor(country)', 'return price + shipping']
    const from = changed('a', signed('-', [...TOTAL, 'let tax = 1', ...rest]))
    const to = changed('b', signed('+', [...TOTAL, 'let tax = 2', ...rest]))
    expect(arrivals(from, to)).toEqual(['a:1 → b:1 ×3', 'a:5 → b:5 ×2'])
  })

  it('does not pair blocks that two files each re-indent in place', () => {
    const diff = [...signed('-', TOTAL), ...signed('+  ', TOTAL)]
    expect(arrivals(changed('a', diff), changed('b', diff))).toEqual([])
  })

  it('takes a long line as moved, unless it is in several places', () => {
    const line = 'await database.transaction.commit()'
    const [from, to] = [changed('a', [`-${line}`]), changed('b', [`+${line}`])]
    expect(arrivals(from, to)).toEqual(['a:1 → b:1 ×1'])
    expect(arrivals(from, to, changed('c', [`+${line}`]))).toEqual([])
  })

  it('counts the letters of any script', () => {
    const lines = ['吾輩は猫である。名前はまだ無い。', 'どこで生れたかとんと見当がつかぬ。']
    expect(arrivals(changed('a', signed('-', lines)), changed('b', signed('+', lines)))).toHaveLength(1)
  })

  it('finds the true origin of a block whose first lines are everywhere', () => {
    const opening = ['beforeEach(async () => {', 'await resetTheDatabase()']
    const files = Array.from({ length: 30 }, (_, n) =>
      changed(`a${n}`, signed('-', [...opening, `seed(${n})`])),
    )
    expect(arrivals(...files, changed('b', signed('+', [...opening, 'seed(25)'])))).toEqual([
      'a25:1 → b:1 ×3',
    ])
  })

  it('pairs off a hundred thousand identical lines, in one hunk or in thousands', () => {
    const lines = Array(50_000).fill('registerTheSameHandlerAgain()')
    const pairs = lines.flatMap((line, index) => (index % 2 ? [`+${line}`, ' keep()'] : [`+${line}`]))
    const from = changed('a', signed('-', lines))
    expect(arrivals(from, changed('b', signed('+', lines)))).toEqual(['a:1 → b:1 ×50000'])
    expect(arrivals(from, changed('b', pairs))).toHaveLength(25_000)
  })

  it('reads no line of a change that is over the limit', () => {
    const unread = { line: () => expect.unreachable() }
    const hunks: Hunk[] = [[1, 1, 1, MOST_LINES_SEARCHED]]
    expect(findMoves([{ path: 'a', hunks, old: unread, new: unread }]).size).toBe(0)
  })

  it('gives only mirrored moves of equal lines, in order, each inside one hunk', () => {
    const line = fc.tuple(
      fc.constantFrom(...'---+++ '),
      fc.constantFrom('', '  '),
      fc.constantFrom('', ...TOTAL),
    )
    const diff = fc.array(line, { size: 'medium' }).map((lines) => lines.map((parts) => parts.join('')))
    let seen = 0
    const check = (diffs: string[][]) => {
      const files = diffs.map((lines, index) => changed(`${index}`, lines))
      const found = findMoves(files)
      for (const [path, moves] of found) {
        const ends = { old: 0, new: 0 }
        for (const { side, line, count, other } of moves) {
          const opposite = side === 'old' ? 'new' : 'old'
          const read = (file, from, first) =>
            Array.from({ length: count }, (_, n) => file[from].line(first + n).trim())
          expect(read(files[path], side, line)).toEqual(read(files[other.path], opposite, other.line))
          expect(found.get(other.path)).toContainEqual({
            side: opposite,
            line: other.line,
            count,
            other: { path, line },
          })
          const runs = files[path].hunks.map((hunk) => hunk.slice(side === 'old' ? 0 : 2))
          expect(runs.some(([first, length]) => first <= line && line + count <= first + length)).toBe(true)
          expect(line >= ends[side] && (side === 'new' || ends.new === 0)).toBe(true)
          ends[side] = line + count
          seen++
        }
      }
    }
    fc.assert(fc.property(fc.array(diff, { maxLength: 3 }), check), { seed: 4, numRuns: 300 })
    expect(seen).toBeGreaterThan(100)
  })
})
