import chardet from 'chardet'
import iconv from 'iconv-lite'
import { splitLines } from '../../src/core/change/patch/byte-string.ts'

export interface Decoder {
  readonly encoding: string
  decode(bytes: Buffer): string
}

const SAMPLE_BYTES = 16 * 1024
const JAPANESE = ['shift_jis', 'euc-jp']
const WESTERN = 'windows-1252'
/** Gives every byte a character of its own, so it always encodes back. */
const LAST_RESORT = 'iso-8859-1'
/** Below this, chardet is guessing. */
const CONFIDENT = 50

/** Picks one encoding for texts that are not Unicode. */
export function detectDecoder(texts: readonly Buffer[]): Decoder {
  const sample = sampleOf(texts)
  const encoding =
    JAPANESE.find((name) => readsAsJapanese(sample, name) && texts.every((bytes) => fits(bytes, name))) ??
    guessesFor(sample).find((name) => texts.every((bytes) => fits(bytes, name))) ??
    LAST_RESORT
  return { encoding, decode: (bytes) => iconv.decode(bytes, encoding) }
}

/** The lines that are not ASCII. In source code, the rest would drown them out. */
function sampleOf(texts: readonly Buffer[]): Buffer {
  const lines = new Set<string>()
  let size = 0
  for (const line of texts.flatMap((bytes) => splitLines(bytes.toString('latin1')))) {
    if (size > SAMPLE_BYTES) break
    if (lines.has(line) || !/[\x80-\xff]/.test(line)) continue
    lines.add(line)
    size += line.length
  }
  return Buffer.from([...lines].join(''), 'latin1').subarray(0, 2 * SAMPLE_BYTES)
}

/** Kana give Japanese away in a few words, where chardet needs a few lines. */
function readsAsJapanese(sample: Buffer, encoding: string): boolean {
  const foreign = iconv.decode(sample, encoding).replace(/\p{ASCII}/gu, '')
  const kana = foreign.replace(/[^ぁ-ヺ]/g, '')
  return kana.length >= 2 && kana.length >= foreign.length / 5
}

function guessesFor(sample: Buffer): string[] {
  const matches = chardet
    .analyse(sample)
    .map(({ name, confidence }) => ({ name: name.toLowerCase(), confidence }))
    .filter(({ name }) => !/^(utf|ascii|iso-2022)/.test(name) && iconv.encodingExists(name))
  const names = matches.map(({ name }) => name)
  if ((matches[0]?.confidence ?? 0) >= CONFIDENT) return names
  // Latin letters with accents stand alone among ASCII ones. Other scripts come in runs.
  const runs = sample.toString('latin1').match(/[\x80-\xff]+/g) ?? []
  const isLatin = runs.join('').length < 1.5 * runs.length
  return isLatin ? [WESTERN] : names
}

/** The text must encode back, except in Japanese code pages, which have two spellings for some characters. */
function fits(bytes: Buffer, encoding: string): boolean {
  const text = iconv.decode(bytes, encoding)
  if (text.includes('\ufffd')) return false
  return JAPANESE.includes(encoding) || iconv.encode(text, encoding).equals(bytes)
}
