import { describe, expect, it } from 'vitest'
import { changedWordsOfLine } from '../../../src/core/change/changed-words.ts'
import { pageLineOf, withoutWhitespace } from '../../../src/core/change/hunks.ts'
import { resolveLink } from '../../../src/core/change/media.ts'
import { halfOf, layOutRows } from '../../../src/core/change/row-layout.ts'
import { findMatches } from '../../../src/core/change/search.ts'
import { SourceText } from '../../../src/core/change/source-text.ts'

const textsOf = (old: string, fresh: string) => ({ old: new SourceText(old), new: new SourceText(fresh) })

describe('hunks', () => {
  it('lose the lines that differ only in whitespace', () => {
    const texts = textsOf('top\na()\nb()\nc()\n', 'top\nif (x) {\n  a()\n  b( )\n}\n')
    expect(withoutWhitespace([[2, 3, 2, 4]], texts)).toEqual([
      [2, 0, 2, 1],
      [4, 1, 5, 1],
    ])
    expect(withoutWhitespace([[1, 1, 1, 1]], textsOf('a\r\n', '\ta\n'))).toEqual([])
  })

  it('order the lines of both sides as the diff shows them', () => {
    const at = (side, line) => pageLineOf([[2, 2, 2, 5]], { side, lines: [line, line] })
    const inOrder = [at('old', 1), at('old', 2), at('old', 3), at('new', 2), at('new', 6), at('old', 4)]
    expect(inOrder).toEqual([...new Set(inOrder)].sort((a, b) => a - b))
    expect(at('old', 4)).toBe(at('new', 7))
  })

  it('split into two halves of one height', () => {
    const rows = layOutRows(
      [
        [2, 1, 2, 2],
        [4, 1, 5, 0],
      ],
      textsOf('a\nb\nc\nd\n', 'a\nx\ny\nc\n'),
      [],
    )
    expect(halfOf(rows, 'old').lines()).toEqual(['a', 'b', '', 'c', 'd'])
    expect(halfOf(rows, 'new').lines()).toEqual(['a', 'x', 'y', 'c', ''])
    expect(halfOf(rows, 'old').rangeBetween({ row: 0, column: 0 }, { row: 2, column: 0 })).toMatchObject({
      side: 'old',
      lines: [1, 2],
    })
  })

  it('have changed words by line, also when they are long but pair up', () => {
    const lines = (name: string) =>
      Array.from({ length: 150 }, (_, index) => `call(${name}, ${index})\n`).join('')
    const texts = textsOf(lines('before'), lines('after'))
    expect(changedWordsOfLine([1, 2, 1, 2], texts, 'old', 2)).toEqual([[5, 11]])
    expect(changedWordsOfLine([1, 150, 1, 150], texts, 'new', 99)).toEqual([[5, 10]])
    expect(changedWordsOfLine([1, 150, 1, 149], texts, 'new', 99)).toEqual([])
  })
})

describe('search', () => {
  const texts = textsOf('a.b Kept\na.b gone\n', 'a.b Kept\naxb a.b\n')
  const find = (query: string, most = 9) =>
    findMatches(query, texts, [[2, 1, 2, 1]], most).map(
      ({ range }) => `${range.side} ${range.lines[0]}:${range.columns?.[0]}`,
    )

  it('takes the query as plain text, and finds an unchanged line once', () => {
    expect(find('a.b')).toEqual(['new 1:0', 'old 2:0', 'new 2:4'])
    expect(find('a.b', 2)).toHaveLength(2)
    expect(find('(-[\\')).toEqual([])
  })

  it('minds case only when the query has a capital', () => {
    expect([find('kept').length, find('Kept').length, find('KEPT').length]).toEqual([1, 1, 0])
  })
})

it('a link in a document leads to a path inside the root, or nowhere', () => {
  const links = [
    'a%20b.png?raw=1',
    '../img/x.png',
    '/top.png',
    '../../out.png',
    'https://a.example/x.png',
    '#part',
    '100%.png',
  ]
  expect(links.map((link) => resolveLink('docs/plan.md', link))).toEqual([
    'docs/a b.png',
    'img/x.png',
    'top.png',
    undefined,
    undefined,
    undefined,
    'docs/100%.png',
  ])
})

it('a selection that ends in a row shown with other whitespace takes the whole old line', () => {
  const texts = textsOf('gone()\nalpha(beta)\n', '    alpha(beta)\n')
  const rows = layOutRows(withoutWhitespace([[1, 2, 1, 1]], texts), texts, [])
  expect(rows.rangeBetween({ row: 0, column: 2 }, { row: 1, column: 9 })).toEqual({
    side: 'old',
    lines: [1, 2],
    columns: [2, 11],
  })
})
