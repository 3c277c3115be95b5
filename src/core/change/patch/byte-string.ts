/**
 * Bytes, one to a character, as Latin-1 decodes them. A patch may hold files in several encodings, and a file's
 * name need not be UTF-8, so both are taken apart as bytes and decoded afterwards.
 */
export type ByteString = string

const HIGH_BYTES = /[\x80-\xff]/g

/** Undefined when the bytes are not UTF-8. (`TextDecoder` belongs to Node and the DOM, not to the language.) */
export function decodeUtf8(bytes: ByteString): string | undefined {
  try {
    return bytes.replace(/[\x80-\xff]+/g, (run) =>
      decodeURIComponent(run.replace(HIGH_BYTES, (byte) => `%${byte.charCodeAt(0).toString(16)}`)),
    )
  } catch {
    return undefined
  }
}

/** A name that is not UTF-8 keeps git's octal escapes, so that two such names stay different. */
export function decodeName(bytes: ByteString): string {
  return decodeUtf8(bytes) ?? bytes.replace(HIGH_BYTES, (byte) => `\\${byte.charCodeAt(0).toString(8)}`)
}

/** Each line keeps its `\n`. Only the last can lack one. */
export function splitLines(bytes: ByteString): ByteString[] {
  const lines: ByteString[] = []
  for (let start = 0; start < bytes.length; ) {
    const end = bytes.indexOf('\n', start) + 1 || bytes.length
    lines.push(bytes.slice(start, end))
    start = end
  }
  return lines
}
