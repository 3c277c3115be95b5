import { isUtf8 } from 'node:buffer'

export interface DecodedText {
  /** Without a byte order mark. */
  readonly utf8: Buffer
  readonly encoding: string
  readonly bom: boolean
}

const UTF8_BOM = Buffer.from('\ufeff')
const NEWLINE = 0x0a
/** How far git looks for a NUL. */
const SNIFFED_BYTES = 8000

/** Git's own test. It takes UTF-16 as binary, too. */
export function looksBinary(bytes: Buffer): boolean {
  return bytes.subarray(0, SNIFFED_BYTES).includes(0)
}

export function lineCountOf(bytes: Buffer): number {
  let count = bytes.length > 0 && bytes.at(-1) !== NEWLINE ? 1 : 0
  for (let end = bytes.indexOf(NEWLINE); end !== -1; end = bytes.indexOf(NEWLINE, end + 1)) count++
  return count
}

/**
 * Decodes the sides of one file. Those in a legacy encoding get the same one, so that a line which did not change
 * reads the same on both.
 */
export async function decodeTexts(sides: readonly Buffer[]): Promise<DecodedText[]> {
  const unicode = sides.map((bytes) => decodeUtf16(bytes) ?? decodeUtf8(bytes))
  if (unicode.every((text) => text !== undefined)) return unicode
  // Its tables take longer to load than most revisions take to read.
  const { detectDecoder } = await import('./legacy-encoding.ts')
  const { encoding, decode } = detectDecoder(sides.filter((_, index) => !unicode[index]))
  return sides.map(
    (bytes, index) => unicode[index] ?? { utf8: Buffer.from(decode(bytes)), encoding, bom: false },
  )
}

function decodeUtf8(bytes: Buffer): DecodedText | undefined {
  if (!isUtf8(bytes)) return undefined
  const bom = UTF8_BOM.equals(bytes.subarray(0, UTF8_BOM.length))
  return { utf8: bom ? bytes.subarray(UTF8_BOM.length) : bytes, encoding: 'utf-8', bom }
}

/** Undefined unless the bytes are UTF-16 beyond reasonable doubt. */
export function decodeUtf16(bytes: Buffer): DecodedText | undefined {
  if (bytes.length < 2 || bytes.length % 2 !== 0) return undefined
  const mark = bytes.readUInt16BE(0)
  const bom = mark === 0xfeff || mark === 0xfffe
  if (!bom && !looksBinary(bytes)) return undefined
  const start = bytes.subarray(0, SNIFFED_BYTES)
  const bigEndian = bom ? mark === 0xfeff : isMostlyAscii(unitsOf(start, true))
  if (!bom && !isMostlyAscii(unitsOf(start, bigEndian))) return undefined
  const text = unitsOf(bytes.subarray(bom ? 2 : 0), bigEndian)
  if (!text.isWellFormed() || text.includes('\0')) return undefined
  return { utf8: Buffer.from(text), encoding: bigEndian ? 'utf-16be' : 'utf-16le', bom }
}

function unitsOf(bytes: Buffer, bigEndian: boolean): string {
  return (bigEndian ? Buffer.from(bytes).swap16() : bytes).toString('utf16le')
}

/** Without a byte order mark, this is what tells text from an array of 16-bit numbers. */
function isMostlyAscii(text: string): boolean {
  if (!text.includes('\n') || /[^\P{Cc}\t\n\f\r]/u.test(text)) return false
  return text.replace(/[\t\n\r -~]/g, '').length < text.length / 2
}
