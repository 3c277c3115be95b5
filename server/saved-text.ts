import { StetError } from '../src/core/errors.ts'

/** As in YAML's own rule: a byte order mark tells, or else the zero byte of a first character in ASCII. */
function encodingOf([first, second]: Uint8Array): string {
  if ((first === 0xff && second === 0xfe) || second === 0) return 'utf-16le'
  if ((first === 0xfe && second === 0xff) || first === 0) return 'utf-16be'
  return 'utf-8'
}

/** The text of a file that a person wrote for Stet, whichever editor or shell saved it. */
export function decodeSavedText(bytes: Uint8Array, file: string): string {
  const encoding = encodingOf(bytes)
  try {
    return new TextDecoder(encoding, { fatal: true }).decode(bytes)
  } catch {
    const lines = new TextDecoder(encoding).decode(bytes).split('\n')
    const damaged = lines.findIndex((line) => line.includes('\ufffd'))
    throw new StetError(
      `${file}:${damaged + 1}: this line is not Unicode text: ${JSON.stringify(lines[damaged]?.trim().slice(0, 60))}.`,
      'Save the file as UTF-8.',
    )
  }
}
