import type { Cursor } from './cursor.ts'
import { type Label, LONGEST_HEADER, nameInLabels, readLabel, toPath } from './names.ts'
import type { FilePatch, PatchLine, PatchSide } from './patch.ts'
import { readHunks } from './read-hunks.ts'
import { unreadableName } from './refusals.ts'

/** Reads one file's section of `diff -u`, if one starts here. */
export function readPlainFile(cursor: Cursor): FilePatch | undefined {
  if (Math.max(cursor.peek().length, cursor.peek(1).length) > LONGEST_HEADER) return undefined
  if (cursor.peek().startsWith('--- ') && cursor.peek(1).startsWith('+++ ')) return readText(cursor)
  return cursor.peek().endsWith(' differ') ? readBinary(cursor) : undefined
}

function readText(cursor: Cursor): FilePatch {
  const { lineNumber } = cursor
  const before = readLabel(cursor.take().slice('--- '.length))
  const after = readLabel(cursor.take().slice('+++ '.length))
  const side = sideOf(before, after, lineNumber)
  const hunks = readHunks(cursor, side.path)
  // Reproducible builds date real files at the epoch too, so the hunks must agree that a side is missing.
  const hasOnly = (sign: PatchLine['sign']): boolean =>
    hunks.every(({ oldStart, lines }) => oldStart === 1 && lines.every((line) => line.sign === sign))
  return {
    old: before.absent && hasOnly('+') ? null : side,
    new: after.absent && hasOnly('-') ? null : side,
    copied: false,
    binary: false,
    hunks,
  }
}

function readBinary(cursor: Cursor): FilePatch | undefined {
  const [, before, after] = /^Binary files (.+?) and (.+) differ$/.exec(cursor.peek()) ?? []
  if (!before || !after) return undefined
  const side = sideOf(readLabel(before), readLabel(after), cursor.lineNumber)
  cursor.take()
  return { old: side, new: side, copied: false, binary: true, hunks: [] }
}

function sideOf(before: Label, after: Label, lineNumber: number): PatchSide {
  const path = toPath(nameInLabels(before, after))
  if (!path) throw unreadableName(lineNumber)
  return { path, mode: null, id: null }
}
