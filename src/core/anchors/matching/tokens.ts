// Characters are classed by their code. What `\p{L}` and `toLowerCase` cover depends on an engine's Unicode version.
const LETTER = String.raw`\w$\u00c0-\u1fff`
const TOKEN = new RegExp(String.raw`[${LETTER}]+|[\ud800-\udbff][\udc00-\udfff]|\S`, 'g')
const WORD = new RegExp(String.raw`^[${LETTER}\u3040-\udbff]`)
const ASCII_NAME = /^[\w$]+$/
const NAME_PART = /[A-Z]+(?![a-z])|[A-Z]?[a-z]+|\d+/g

/** Words, and each other character but white space. Scripts without spaces have a token for each character. */
export function tokensOf(text: string): string[] {
  // Formatters change quotation marks, so both kinds are one token.
  return text.replaceAll("'", '"').match(TOKEN) ?? []
}

export interface LocatedToken {
  readonly text: string
  readonly start: number
  readonly end: number
}

export function locateTokens(text: string): LocatedToken[] {
  return Array.from(text.matchAll(TOKEN), ({ 0: token, index }) => ({
    text: token,
    start: index,
    end: index + token.length,
  }))
}

export function isWord(token: string): boolean {
  return WORD.test(token)
}

/** `parseHTTPHeader` is `parse`, `http` and `header`, so that a name that changed in part is still alike. */
export function partsOf(token: string): string[] {
  const parts = ASCII_NAME.test(token) ? token.match(NAME_PART) : null
  return parts?.map((part) => part.toLowerCase()) ?? [token]
}
