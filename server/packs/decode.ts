import { StetError } from '../../src/core/errors.ts'

/** As in YAML's own rule: a byte order mark tells, or else the zero byte of a first character in ASCII. */
function encodingOf([first, second]: Uint8Array): string {
  if ((first === 0xff && second === 0xfe) || second === 0) return 'utf-16le'
  if ((first === 0xfe && second === 0xff) || first === 0) return 'utf-16be'
  return 'utf-8'
}

/** The text of a pack, whichever editor saved it and whichever web page it was pasted from. */
export function decodePack(bytes: Uint8Array, file: string): string {
  const text = new TextDecoder(encodingOf(bytes))
    .decode(bytes)
    .replace(/\r\n?/g, '\n')
    .replace(/^[ \u00a0-]+|(?<=^[ \u00a0-]*\w+:)\u00a0/gm, (spacing) => spacing.replaceAll('\u00a0', ' '))
  const lines = text.split('\n')
  const damaged = lines.findIndex((line) => line.includes('\ufffd') || line.includes('\0'))
  if (damaged === -1) return text
  throw new StetError(
    `${file}:${damaged + 1}: this line is not Unicode text: ${JSON.stringify(lines[damaged]?.trim().slice(0, 60))}.`,
    'Save the file as UTF-8.',
  )
}
