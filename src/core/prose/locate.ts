import { decodeString } from 'micromark-util-decode-string'

export interface Located {
  readonly text: string
  readonly from: number
  readonly to: number
}

const ESCAPE = /\\[!-/:-@[-`{-~]|&(?:#\d{1,7}|#x[\da-f]{1,6}|[\da-z]{1,31});/iy

/**
 * Finds each character of rendered `text` in the source between `from` and `to`. The source has more: escapes, the
 * marks and indentation of enclosing blocks, and carriage returns.
 */
export function locateText(
  text: string,
  source: string,
  from: number,
  to: number,
  isCode = false,
): Located[] {
  const pieces: Array<{ text: string; from: number; to: number }> = []
  let at = from
  let index = 0
  while (index < text.length && at < to) {
    ESCAPE.lastIndex = at
    const spelt = ESCAPE.exec(source)?.[0]
    // In code, the only escape is that of a bar in a table. An address in angle brackets has none either.
    const meant = spelt && (!isCode || spelt === '\\|') ? decodeString(spelt) : spelt
    const last = pieces.at(-1)
    if (spelt && meant && meant !== spelt && text.startsWith(meant, index) && !isSpeltOut(spelt)) {
      pieces.push({ text: meant, from: at, to: at + spelt.length })
      index += meant.length
      at += spelt.length
    } else if (source[at] !== text[index] && source[at] !== '\0') {
      at++
    } else if (last?.to === at && last.to - last.from === last.text.length) {
      last.text += text[index++]
      last.to = ++at
    } else {
      pieces.push({ text: text.charAt(index++), from: at, to: ++at })
    }
  }
  return index < text.length
    ? [...pieces, { text: text.slice(index), from: pieces.at(-1)?.to ?? from, to }]
    : pieces

  function isSpeltOut(spelt: string): boolean {
    return text.length - index === to - at && text.startsWith(spelt, index)
  }
}

/** The lines of a block of code, each of which ends its line of the source. `from` is in the first of those. */
export function locateLines(text: string, source: string, from: number): Located[] {
  let start = from
  return text.split(/(?<=\n)/).flatMap((line) => {
    const found = source.indexOf('\n', start)
    const end = found === -1 ? source.length : found + 1
    const hasEnd = line.endsWith('\n')
    const to = hasEnd ? end : start + source.slice(start, end).replace(/\r?\n$/, '').length
    const piece = { text: line, from: Math.max(start, to - line.length), to }
    start = end
    return line === '' ? [] : [piece]
  })
}
