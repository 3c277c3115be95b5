import type { ErrorCode } from 'yaml'
import { type Document, isMap, isNode, isScalar, isSeq, LineCounter, parseDocument, visit } from 'yaml'
import { messageOf, StetError } from '../../src/core/errors.ts'

export type FieldPath = readonly PropertyKey[]

const QUOTE_IT = 'Put the value in straight quotes'

const SYNTAX_FIXES: Partial<Record<ErrorCode, string>> = {
  TAB_AS_INDENT: 'Indent with spaces, not tabs',
  DUPLICATE_KEY: 'Give each field once',
  MULTIPLE_DOCS: 'Keep one pack in each file',
}

const IN_CURLY_QUOTES = /^(?:[“„]([^“”„]*)[”“]|‘([^‘]*)’)$/

/** Short enough for an error of one line. */
export function showValue(value: unknown): string {
  const shown = [...JSON.stringify(value)]
  return shown.length > 70 ? `${shown.slice(0, 68).join('')}…` : shown.join('')
}

/** The YAML of a pack. It remembers where each field is written, so that every error can name a line. */
export class PackDocument {
  /** Every scalar in it is text, as typed: `key: 1` and `label: No` mean what they seem to. */
  readonly value: unknown
  readonly #file: string
  readonly #text: string
  readonly #lines = new LineCounter()
  readonly #yaml: Document

  constructor(text: string, file: string) {
    this.#file = file
    this.#text = text
    this.#yaml = parseDocument(text, { lineCounter: this.#lines, schema: 'failsafe', logLevel: 'error' })
    const [error] = [...this.#yaml.errors, ...this.#yaml.warnings]
    if (error) {
      const fix =
        SYNTAX_FIXES[error.code] ??
        `Check the indentation. ${QUOTE_IT} if it holds ": " or starts with a sign`
      throw this.#syntaxError(error.pos[0], fix)
    }
    this.#readAsTyped()
    try {
      this.value = this.#yaml.toJS()
    } catch (cause) {
      throw this.errorAt([], `its aliases cannot be expanded (${messageOf(cause)})`, 'Write the values out')
    }
  }

  /** An error on the line of a field or, if the field is missing, of the nearest thing that should hold it. */
  errorAt(path: FieldPath, cause: string, next: string): StetError {
    return this.#errorAtOffset(this.#offsetOf(path), cause, next)
  }

  /** Catches what is valid YAML, but not what its writer meant. */
  #readAsTyped(): void {
    visit(this.#yaml, {
      Alias: (_key, alias, ancestors) => {
        const target = alias.resolve(this.#yaml)
        if (!target || ancestors.includes(target)) throw this.#syntaxError(alias.range?.[0] ?? 0, QUOTE_IT)
      },
      Scalar: (_key, scalar) => {
        if (scalar.type !== 'PLAIN' || !scalar.range) return
        const [start, end] = scalar.range
        // In `prompt: See rule #3 first`, YAML would drop the last two words as a comment.
        if (/^ +#[^\s#]/.test(this.#text.slice(end))) {
          throw this.#errorAtOffset(
            end,
            `the # cuts the value short, at ${showValue(this.#text.slice(start, end))}`,
            `${QUOTE_IT}, or put a space after the # if it starts a comment`,
          )
        }
        scalar.value = String(scalar.value ?? '').replace(IN_CURLY_QUOTES, '$1$2')
      },
    })
  }

  #offsetOf(path: FieldPath): number {
    if (path.length === 0) return this.#yaml.contents?.range?.[0] ?? 0
    const above = path.slice(0, -1)
    const step = path.at(-1)
    const parent = this.#yaml.getIn(above, true)
    const node = isMap(parent)
      ? parent.items.find(({ key }) => isScalar(key) && key.value === step)?.key
      : isSeq(parent) && parent.items[Number(step)]
    return isNode(node) && node.range ? node.range[0] : this.#offsetOf(above)
  }

  #syntaxError(offset: number, next: string): StetError {
    const line = this.#text.split('\n')[this.#lines.linePos(offset).line - 1] ?? ''
    return this.#errorAtOffset(offset, `this is not valid YAML: ${showValue(line.trim())}`, next)
  }

  #errorAtOffset(offset: number, cause: string, next: string): StetError {
    return new StetError(`${this.#file}:${this.#lines.linePos(offset).line}: ${cause}.`, `${next}.`)
  }
}
