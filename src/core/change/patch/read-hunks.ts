import type { Cursor } from './cursor.ts'
import type { PatchHunk, PatchLine } from './patch.ts'
import { cutOff, damaged } from './refusals.ts'

export const HUNK_HEADER = /^@@ -(\d{1,9})(?:,(\d{1,9}))? \+\d{1,9}(?:,(\d{1,9}))? @@/

/** Reads the one or more hunks that follow a file's header. */
export function readHunks(cursor: Cursor, path: string): PatchHunk[] {
  const hunks: PatchHunk[] = []
  do {
    hunks.push(readHunk(cursor, path))
  } while (cursor.peek().startsWith('@'))
  // A change beyond the counts would otherwise pass for text between files, and go unreviewed.
  if (/^(?:\+|-[^-])/.test(cursor.peek())) throw damaged(path, cursor.lineNumber)
  return hunks
}

/** Goes by the counts alone, because content can look like any header. */
function readHunk(cursor: Cursor, path: string): PatchHunk {
  if (cursor.isCutOff) throw cutOff('in', path)
  const [, start, oldCount = '1', newCount = '1'] = HUNK_HEADER.exec(cursor.peek()) ?? []
  let oldLeft = Number(oldCount)
  let newLeft = Number(newCount)
  if (start === undefined || oldLeft + newLeft === 0) throw damaged(path, cursor.lineNumber)
  const oldStart = Math.max(1, Number(start) + (oldLeft === 0 ? 1 : 0))
  // No file's content reaches the end of this line, so a CR there came from saving the patch on Windows.
  const hasExtraCr = cursor.raw.endsWith('\r\n')
  cursor.take()

  const lines: PatchLine[] = []
  while (oldLeft > 0 || newLeft > 0) {
    if (cursor.isCutOff) throw cutOff('in', path)
    const line = parseLine(hasExtraCr ? `${cursor.peek()}\n` : cursor.raw)
    if (line?.sign !== '+') oldLeft--
    if (line?.sign !== '-') newLeft--
    if (!line || oldLeft < 0 || newLeft < 0) throw damaged(path, cursor.lineNumber)
    cursor.take()
    const lacksNewline = cursor.raw.startsWith('\\')
    if (lacksNewline) cursor.take()
    lines.push(lacksNewline ? { sign: line.sign, text: line.text.slice(0, -1) } : line)
  }
  return { oldStart, lines }
}

function parseLine(raw: string): PatchLine | undefined {
  const sign = raw[0]
  if (sign === ' ' || sign === '+' || sign === '-') return { sign, text: raw.slice(1) }
  // Editors and mail strip the lone space from a blank line of context.
  return raw === '\n' || raw === '\r\n' ? { sign: ' ', text: raw } : undefined
}
