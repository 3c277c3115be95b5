import type { Syntax } from './syntax.ts'

/** Operators are whole, so that `a + +b` is not `a++ b`. `>>` is not, since it also closes two generics. */
const CODE = /[\w$\u0080-\uffff]+|\+\+|--|&&|\|\||\*\*|\/\/|<<|::|[-=]>|[-+*/%&|^<>=!:]=|[\s\S]/

function scannerOf({ strings, comments }: Syntax): RegExp {
  const anyOf = (patterns: readonly RegExp[]): string => patterns.map(({ source }) => source).join('|')
  return new RegExp(
    `${anyOf(strings)}|(?<comment>${anyOf(comments)})|(?<space>[ \\t\\n]+)|${CODE.source}`,
    'g',
  )
}

/** What has meaning on each line of a text whose lines end with `\n`. A string of several lines is on each of them. */
export function codeTokensByLine(text: string, syntax: Syntax): string[][] {
  const texts = text.split('\n')
  const lines = texts.map((): string[] => [])
  let [line, previousLine, depth] = [0, -1, 0]
  let gap = ''

  function layoutBefore(): string {
    if (line === previousLine) return { none: '', one: gap && ' ', all: gap }[syntax.spaces]
    if (syntax.lines === 'nothing') return syntax.spaces === 'none' ? '' : ' '
    if (syntax.lines === 'statement') return '\n'
    if (syntax.lines === 'indented outside brackets' && depth > 0) return ''
    return `\n${/^[ \t]*/.exec(texts[line] ?? '')?.[0]}`
  }

  for (const { 0: token, groups } of text.matchAll(scannerOf(syntax))) {
    const pieces = token.split(/(?<=\n)/)
    const lineEnds = pieces.length - (token.endsWith('\n') ? 0 : 1)
    if (groups?.space ?? groups?.comment) {
      gap += groups.space ?? ''
      line += lineEnds
      continue
    }
    const layout = layoutBefore()
    if (layout) lines[line]?.push(layout)
    for (const [offset, piece] of pieces.entries()) lines[line + offset]?.push(piece)
    if ('([{'.includes(token)) depth++
    else if (')]}'.includes(token)) depth = Math.max(depth - 1, 0)
    line += lineEnds
    previousLine = line
    gap = ''
  }
  return lines.map((tokens, index) =>
    tokens.length > 0 && syntax.closedLine?.test(texts[index] ?? '') ? [...tokens, '\n'] : tokens,
  )
}
