import { type ByteString, splitLines } from './byte-string.ts'

const ESCAPE = '\x1b'
const COLOUR = new RegExp(`${ESCAPE}\\[[0-9;]*[mK]`, 'g')
const COLOURED_HEADER = new RegExp(`(?:^|\\n)${ESCAPE}\\[[0-9;]*m(?:diff |@@ -)`)
const UTF8_BOM = /^\xef\xbb\xbf/
/** No diff ends a hunk's header with a space, but a terminal pads every line that is copied from it. */
const PADDED_HEADER = /^\+\+\+ .* \r?\n@@ .* \r?\n/m
const PADDING = /(?<! ) +(?=\r?\n)/g

/** Undoes what terminals and editors do to a whole patch. Unless the headers show the same, it is some file's content. */
function asWritten(saved: ByteString): ByteString {
  const lined = saved.includes('\n') ? saved : saved.replaceAll('\r', '\n')
  const plain = COLOURED_HEADER.test(lined) ? lined.replace(COLOUR, '') : lined
  return (PADDED_HEADER.test(plain) ? plain.replace(PADDING, '') : plain).replace(UTF8_BOM, '')
}

/** A place in a patch, which only moves forward. */
export class Cursor {
  readonly #lines: readonly ByteString[]
  #index = 0

  constructor(patch: ByteString) {
    this.#lines = splitLines(asWritten(patch))
  }

  get done(): boolean {
    return this.#index >= this.#lines.length
  }

  get lineNumber(): number {
    return this.#index + 1
  }

  /** The current line with its line end, as content needs it. Empty at the end. */
  get raw(): ByteString {
    return this.#lines[this.#index] ?? ''
  }

  /** True at the end, and on a last line that stops short of its line end. */
  get isCutOff(): boolean {
    return !this.raw.endsWith('\n')
  }

  /** A line without its line end, as headers need it. Empty beyond the end. */
  peek(ahead = 0): ByteString {
    const line = this.#lines[this.#index + ahead] ?? ''
    if (!line.endsWith('\n')) return line
    return line.slice(0, line.endsWith('\r\n') ? -2 : -1)
  }

  take(): ByteString {
    const line = this.peek()
    this.#index++
    return line
  }
}
