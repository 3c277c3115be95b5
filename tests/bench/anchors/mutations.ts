import { type Random, randomFrom } from './random.ts'
import type { Case, Label } from './score.ts'

/** A line of the text being mutated, and the original lines whose text it holds. */
interface Row {
  text: string
  origins: number[]
}

/** Edits `rows` in place, at or near `at`, and returns the original lines that it put to the test. */
type Mutation = (rows: Row[], at: number, random: Random) => number[]

const isWorded = (row?: Row) => /[a-z]{3}/i.test(row?.text ?? '')
const originsOf = (rows: Row[]) => rows.filter(isWorded).flatMap(({ origins }) => origins)
const indentOf = (row: Row) => row.text.match(/^\s*/)[0]
const COMMENT = /^(\s*(?:\/\/|\*|#) )(\w.*)$/

/** Lines like the file's own, as new code is, but no copies of them. */
function lookAlikes(rows: Row[], count: number, random: Random): Row[] {
  const worded = rows.filter(isWorded)
  const anyWord = () => random.pick(random.pick(worded).text.match(/[a-z]{3,}/gi))
  return Array.from({ length: count }, () => ({
    text: random.pick(worded).text.replace(/[a-z]{3,}/gi, anyWord),
    origins: [],
  }))
}

export const MUTATIONS: Record<string, Mutation> = {
  'Lines inserted above'(rows, at, random) {
    const tested = originsOf(rows.slice(at, at + 3))
    rows.splice(at, 0, ...lookAlikes(rows, 1 + random.below(8), random))
    return tested
  },
  'Wrapped in a block and indented'(rows, at) {
    const block = rows.slice(at, at + 5)
    const indent = indentOf(rows[at])
    for (const row of block) row.text = `    ${row.text}`
    rows.splice(at, block.length, { text: `${indent}if (isEnabled) {`, origins: [] }, ...block, {
      text: `${indent}}`,
      origins: [],
    })
    return originsOf(block)
  },
  'Text appended'(rows, at) {
    rows[at].text += ' // To be looked at again before the release.'
    return originsOf([rows[at]])
  },
  'A name changed throughout'(rows, at, random) {
    const name = random.pick(rows[at].text.match(/\b[a-z]{4,}\b/gi) ?? ['unnamed'])
    const pattern = new RegExp(`\\b${name}\\b`, 'g')
    const users = rows.filter(({ text }) => text.match(pattern))
    const successor =
      random.pick(['quota', 'harbour', 'lantern', 'meadow']) + random.pick(['Of', 'Set', 'Id'])
    for (const row of users) row.text = row.text.replace(pattern, successor)
    return originsOf(random.shuffled(users).slice(0, 4))
  },
  'A line split'(rows, at) {
    const { text, origins } = rows[at]
    const parts = text.split(/(?<=[(,])\s*(?=\w)/)
    if (parts.length < 2) return []
    const indent = `${indentOf(rows[at])}    `
    rows.splice(at, 1, ...parts.map((part, index) => ({ text: index ? indent + part : part, origins })))
    return origins
  },
  'Lines joined'(rows, at) {
    const joined = rows.slice(at, at + 3)
    const text = indentOf(rows[at]) + joined.map((row) => row.text.trim()).join(' ')
    rows.splice(at, joined.length, { text, origins: joined.flatMap(({ origins }) => origins) })
    return originsOf(joined)
  },
  'A comment wrapped anew'(rows, at) {
    const start = rows.findIndex(
      (row, index) => index >= at && [row, rows[index + 1]].every((each) => COMMENT.test(each?.text)),
    )
    if (start === -1) return []
    const end = rows.findIndex((row, index) => index > start && !COMMENT.test(row.text))
    const paragraph = rows.slice(start, end === -1 ? undefined : end)
    const leader = paragraph[0].text.match(COMMENT)[1]
    const wrapped: Row[] = []
    for (const { text, origins } of paragraph) {
      for (const word of text.match(COMMENT)[2].split(' ')) {
        if (!(wrapped.at(-1)?.text.length + word.length < 56))
          wrapped.push({ text: leader.trimEnd(), origins: [] })
        wrapped.at(-1).text += ` ${word}`
        wrapped.at(-1).origins.push(...origins)
      }
    }
    rows.splice(start, paragraph.length, ...wrapped)
    return originsOf(paragraph)
  },
  'A block moved'(rows, at, random) {
    const block = rows.splice(at, 4 + random.below(8))
    rows.splice(random.below(rows.length), 0, ...block)
    return originsOf(block)
  },
  'Lines deleted'(rows, at, random) {
    return originsOf(rows.splice(at, 1 + random.below(5)))
  },
  'Lines replaced by others'(rows, at, random) {
    return originsOf(rows.splice(at, 2 + random.below(4), ...lookAlikes(rows, 2 + random.below(4), random)))
  },
}

const TIMES_PER_FILE = 4

/** Mutates a text in a few places. What became of each line is known, because it was done here. */
export function mutate(name: string, before: string, mutation: Mutation, seed: number): Case {
  const random = randomFrom(seed)
  const rows = before.split('\n').map((text, index) => ({ text, origins: [index + 1] }))
  const tested = new Set<number>()
  for (let time = 0; time < TIMES_PER_FILE; time++) {
    const at = rows.indexOf(random.pick(rows.filter(isWorded)))
    for (const line of mutation(rows, at, random)) tested.add(line)
  }
  const labels = [...tested].map((line): Label => {
    const holds = ({ origins }: Row) => origins.includes(line)
    return {
      line,
      became: rows.some(holds) ? [rows.findIndex(holds) + 1, rows.findLastIndex(holds) + 1] : null,
    }
  })
  return { name, before, after: rows.map(({ text }) => text).join('\n'), labels }
}
