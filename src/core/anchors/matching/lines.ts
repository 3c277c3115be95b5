import type { SourceText } from '../../change/source-text.ts'

/** A line that is not blank. Blank lines say nothing about where they are, so matching never sees them. */
export interface Line {
  readonly path: string
  readonly number: number
  /** Its position among the lines of its file that are not blank. */
  readonly index: number
  readonly text: string
  /** The text without any white space. */
  readonly key: string
  readonly indent: number
  /** The nearest line above that is indented less: in most languages, what opens its block. */
  readonly parent: Line | undefined
  readonly above: Line | undefined
  below: Line | undefined
  /** Another line of the file has the same key. */
  isRepeated: boolean
}

export type Direction = 'above' | 'below'
export const DIRECTIONS: readonly Direction[] = ['above', 'below']

/** Comments and preprocessor lines are often flush left, in the middle of a block. */
const ASIDE = /^(?:#|\/\/)/

export function linesOf(path: string, source: SourceText): Line[] {
  const lines: Line[] = []
  const firstWithKey = new Map<string, Line>()
  let code: Line | undefined
  for (const [first, count] of source.spans) {
    for (let number = first; number < first + count; number++) {
      const text = source.line(number)
      const key = text.replace(/\s+/g, '')
      if (key === '') continue
      const indent = text.indexOf(key.charAt(0))
      const above = lines.at(-1)
      const twin = firstWithKey.get(key)
      const parent = openerOf(indent, code)
      const index = lines.length
      const line = {
        path,
        number,
        index,
        text,
        key,
        indent,
        parent,
        above,
        below: undefined,
        isRepeated: !!twin,
      }
      lines.push(line)
      if (above) above.below = line
      if (twin) twin.isRepeated = true
      else firstWithKey.set(key, line)
      // A brace on a line of its own names no block; the line before it does.
      if (!ASIDE.test(key) && !(key === '{' && code?.indent === indent)) code = line
    }
  }
  return lines
}

function openerOf(indent: number, above: Line | undefined): Line | undefined {
  let line = above
  while (line && line.indent >= indent) line = line.parent
  return line
}
