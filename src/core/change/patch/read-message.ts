import type { Commit } from '../revision.ts'
import { type ByteString, decodeUtf8 } from './byte-string.ts'
import type { Cursor } from './cursor.ts'
import { encodedMail } from './refusals.ts'

export interface Message {
  /** `git format-patch` writes mail; `git show` and `git log` write a log. */
  readonly style: 'mail' | 'log'
  readonly commit: Commit
}

const MAIL_START = /^From (\S+) \w{3} \w{3} +\d+ \d\d:\d\d:\d\d \d{4}$/
const LOG_START = /^commit ([0-9a-f]{7,64})(?: \(.*)?$/
const HEADER = /^([\w-]+):(.*)$/s
const ENCODED_WORD = /=\?[\w-]+\?q\?([^?]*)\?=(?: (?==\?))?/gi

/** Reads a commit's author and message, if they start here. */
export function readMessage(cursor: Cursor): Message | undefined {
  const sender = MAIL_START.exec(cursor.peek())?.[1]
  if (sender)
    return { style: 'mail', commit: readMail(cursor, /^[0-9a-f]{40,64}$/.test(sender) ? sender : '') }
  const id = LOG_START.exec(cursor.peek())?.[1]
  return id && HEADER.test(cursor.peek(1)) ? { style: 'log', commit: readLogEntry(cursor, id) } : undefined
}

function readMail(cursor: Cursor, id: string): Commit {
  const headers = readHeaders(cursor)
  if (/quoted-printable|base64/i.test(headers.get('content-transfer-encoding') ?? '')) throw encodedMail()
  const body: ByteString[] = []
  while (!cursor.done && !endsMailBody(cursor)) body.push(cursor.take())
  return {
    id,
    subject: decodeHeader(headers.get('subject') ?? '').replace(/^\[[^\]]*\] */, ''),
    body: decode(body.join('\n')).trim(),
    author: nameOf(decodeHeader(headers.get('from') ?? '')),
  }
}

function endsMailBody(cursor: Cursor): boolean {
  const line = cursor.peek()
  if (line.startsWith('--- ')) return cursor.peek(1).startsWith('+++ ')
  return /^(?:---$|-- $|diff -|Index: )/.test(line) || MAIL_START.test(line)
}

function readLogEntry(cursor: Cursor, id: string): Commit {
  const headers = readHeaders(cursor)
  const lines: ByteString[] = []
  while (!cursor.done && /^(?: {4}|$)/.test(cursor.peek())) lines.push(cursor.take().slice(4))
  const [subject = '', ...paragraphs] = decode(lines.join('\n')).trim().split('\n\n')
  return {
    id,
    subject: subject.replaceAll('\n', ' '),
    body: paragraphs.join('\n\n'),
    author: nameOf(decode(headers.get('author') ?? '')),
  }
}

/** Reads the `Name: value` lines after the current one, and unfolds those that go on over several. */
function readHeaders(cursor: Cursor): Map<string, ByteString> {
  const headers = new Map<string, ByteString>()
  cursor.take()
  for (let header = HEADER.exec(cursor.peek()); header; header = HEADER.exec(cursor.peek())) {
    const [, name = '', start = ''] = header
    const parts = [start]
    cursor.take()
    while (/^[ \t]/.test(cursor.peek())) parts.push(cursor.take().slice(1))
    headers.set(name.toLowerCase(), parts.join(' ').replace(/^[ \t]+/, ''))
  }
  return headers
}

/** Git spells what is not ASCII in RFC 2047's Q encoding, and may split one character over two words. */
function decodeHeader(value: ByteString): string {
  const unescaped = (word: string): ByteString =>
    word
      .replaceAll('_', ' ')
      .replace(/=([0-9a-f]{2})/gi, (_, hex: string) => String.fromCharCode(Number.parseInt(hex, 16)))
  return decode(value.replace(ENCODED_WORD, (_, word: string) => unescaped(word)))
}

function nameOf(address: string): string {
  const name = address.split('<', 1)[0]?.trim() ?? ''
  return name.replace(/^"(.*)"$/, (_, quoted: string) => quoted.replace(/\\(.)/g, '$1'))
}

/** What is not UTF-8 is left as Latin-1. */
function decode(bytes: ByteString): string {
  return decodeUtf8(bytes) ?? bytes
}
