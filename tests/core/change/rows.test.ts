import fc from 'fast-check'
import { describe, expect, it } from 'vitest'
import { changedWords } from '../../../src/core/change/changed-words.ts'
import { layOutRows } from '../../../src/core/change/row-layout.ts'
import { SourceText } from '../../../src/core/change/source-text.ts'

const numbered = (count: number) => Array.from({ length: count }, (_, index) => `line ${index + 1}`)
const textOf = (lines: string[], spans?) => new SourceText(lines.map((line) => `${line}\n`).join(''), spans)
const outline = (rows) => rows.runs.map(({ kind, count }) => `${kind} ${count}`)

/** Thirty lines, of which the 15th is replaced by two. */
function sample(unfolded = []) {
  const texts = { old: textOf(numbered(30)), new: textOf(numbered(30).toSpliced(14, 1, 'first', 'second')) }
  return layOutRows([[15, 1, 15, 2]], texts, unfolded)
}

describe('source text', () => {
  it('ends a line only at \\n, and leaves CRLF out of it', () => {
    const text = new SourceText('a\rb\r\n\nc')
    expect([text.lineCount, text.line(1), text.line(2), text.line(3)]).toEqual([3, 'a\rb', '', 'c'])
    expect(text.lacksFinalNewline).toBe(true)
  })

  it('has no quote for a range that is not in it', () => {
    const text = textOf(['abc', 'de'])
    expect(text.quote([1, 2], [1, 1])).toBe('bc\nd')
    expect([text.quote([2, 3]), text.quote([1, 1], [0, 4]), text.quote([1, 1], [2, 1])]).toEqual(
      Array(3).fill(undefined),
    )
  })
})

describe('rows', () => {
  it('show three lines around a hunk and fold the rest', () => {
    expect(outline(sample())).toEqual(['fold 11', 'same 3', 'removed 1', 'added 2', 'same 3', 'fold 12'])
  })

  it('show lines that are asked for on either side, and fold no stretch of under four lines', () => {
    const rows = sample([
      { side: 'new', lines: [2, 2] },
      { side: 'old', lines: [25, 25] },
    ])
    expect(outline(rows)).toEqual([
      'same 2',
      'fold 9',
      'same 3',
      'removed 1',
      'added 2',
      'same 3',
      'fold 6',
      'same 1',
      'fold 5',
    ])
    expect(rows.at(rows.rowOf('old', 25))).toMatchObject({ old: 25, new: 26 })
  })

  it('stand a gap for what a patch does not show, and end a selection before it', () => {
    const spans = [
      [10, 2],
      [50, 1],
    ]
    const texts = { old: textOf(['a', 'b', 'y'], spans), new: textOf(['a', 'B', 'Y'], spans) }
    const rows = layOutRows(
      [
        [11, 1, 11, 1],
        [50, 1, 50, 1],
      ],
      texts,
      [],
    )
    expect(outline(rows)).toEqual([
      'gap 9',
      'same 1',
      'removed 1',
      'added 1',
      'gap 38',
      'removed 1',
      'added 1',
    ])
    expect(rows.rangeBetween({ row: 0, column: 0 }, { row: 6, column: 1 })?.lines).toEqual([10, 11])
  })

  it.each([
    ['context and a removed line', [3, 0, 4, 7], { side: 'old', lines: [14, 15], columns: null }],
    ['a removed and an added line', [4, 3, 5, 2], { side: 'new', lines: [15, 15], columns: [0, 2] }],
    ['across the hunk', [3, 5, 7, 4], { side: 'new', lines: [14, 17], columns: [5, 4] }],
    ['only a fold', [0, 0, 0, 0], undefined],
  ])('turn a selection of %s into a range on one side', (_, [row, column, toRow, toColumn], range) => {
    expect(sample().rangeBetween({ row, column }, { row: toRow, column: toColumn })).toEqual(range)
  })

  it('give both files back, whatever the hunks', () => {
    const parts = fc.array(fc.tuple(fc.integer({ min: 1, max: 14 }), fc.nat(3), fc.nat(3)), { maxLength: 6 })
    const property = fc.property(parts, fc.nat(9), (stretches, tail) => {
      const [before, after, hunks] = [[], [], []]
      const keep = (count) => {
        for (let left = count; left > 0; left--) after.push(before[before.push(`same ${before.length}`) - 1])
      }
      for (const [index, [same, removed, added]] of stretches.entries()) {
        keep(index === 0 ? same - 1 : same)
        if (removed + added > 0) hunks.push([before.length + 1, removed, after.length + 1, added])
        before.push(...numbered(removed).map((line) => `old ${line}`))
        after.push(...numbered(added).map((line) => `new ${line}`))
      }
      keep(tail)
      const rows = layOutRows(hunks, { old: textOf(before), new: textOf(after) }, [
        { side: 'new', lines: [1, 999] },
      ])
      const lines = rows.lines()
      expect(before.map((_, index) => lines[rows.rowOf('old', index + 1)])).toEqual(before)
      expect(after.map((_, index) => lines[rows.rowOf('new', index + 1)])).toEqual(after)
    })
    fc.assert(property, { seed: 7, numRuns: 300 })
  })
})

describe('changed words', () => {
  const words = (before: string, after: string) =>
    changedWords(before, after).new.map((stretch) => after.slice(...stretch))

  it('are joined across a space', () => {
    expect(words('return total + tax of it', 'return net price + tax of it')).toEqual(['net price'])
  })

  it('leave out indentation, unless that is all that changed', () => {
    expect(words('  call(a, b)\n  end()', '    call(a, c)\n    end()')).toEqual(['c'])
    expect(words('call(a)', '  call(a)')).toEqual(['  '])
  })

  it('are not picked out of texts that have little in common', () => {
    expect(words('const a = 1', 'throw new Error("no")')).toEqual([])
  })
})
