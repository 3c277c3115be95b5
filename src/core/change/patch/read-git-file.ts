import type { ByteString } from './byte-string.ts'
import type { Cursor } from './cursor.ts'
import { LONGEST_HEADER, nameInGitHeader, readLabel, toPath, unquote } from './names.ts'
import { type FilePatch, isSameId, type PatchSide } from './patch.ts'
import { readHunks } from './read-hunks.ts'
import { cutOff, damaged, unreadableName } from './refusals.ts'

export const GIT_HEADER = 'diff --git '

const FIELD =
  /^(old mode|new mode|deleted file mode|new file mode|(?:rename|copy) (?:from|to)|(?:dis)?similarity index|index|---|\+\+\+) (.+)$/s
const EMPTY_BLOBS = [
  'e69de29bb2d1d6434b8b29ae775ad8c2e48c5391',
  '473a0f4c3be8a93681a267e3b1e9a7dcda1185436fe141f7749120a303721813',
]

type Fields = ReadonlyMap<string, ByteString>
type Sides = Pick<FilePatch, 'old' | 'new'>

/** Reads one file's section, from its `diff --git` line on. */
export function readGitFile(cursor: Cursor): FilePatch {
  const line = cursor.lineNumber
  const names = takeHeader(cursor).slice(GIT_HEADER.length)
  const fields = readFields(cursor)
  const from = fields.get('rename from') ?? fields.get('copy from')
  const to = fields.get('rename to') ?? fields.get('copy to')
  const path = toPath(to ? unquote(to) : (nameInGitHeader(names) ?? readLabel(fields.get('+++') ?? '').name))
  const oldPath = from ? toPath(unquote(from)) : path
  if (!path || !oldPath) throw unreadableName(line)
  if (cursor.isCutOff && !cursor.done) throw cutOff('in', path)

  const sides = sidesOf(fields, oldPath, path)
  if (!(sides.old || sides.new) || !from !== !to) throw damaged(path, line)
  const file = { ...sides, copied: fields.has('copy to'), binary: false, hunks: [] }
  if (fields.has('---') || cursor.peek().startsWith('@')) return { ...file, hunks: readHunks(cursor, path) }
  if (skipBinary(cursor, path)) return { ...file, binary: true }
  if (needsNoHunks(fields, sides)) return file
  throw cursor.done ? cutOff('in', path) : damaged(path, cursor.lineNumber)
}

function takeHeader(cursor: Cursor): ByteString {
  if (cursor.raw.length > LONGEST_HEADER) throw unreadableName(cursor.lineNumber)
  return cursor.take()
}

function readFields(cursor: Cursor): Fields {
  const fields = new Map<string, ByteString>()
  while (!cursor.isCutOff) {
    const [, key, value] = FIELD.exec(cursor.peek()) ?? []
    if (!key || !value) break
    takeHeader(cursor)
    fields.set(key, value)
  }
  return fields
}

function sidesOf(fields: Fields, oldPath: string, path: string): Sides {
  const [, oldId, newId, sharedMode] =
    /^([0-9a-f]+)\.\.([0-9a-f]+)(?: (\d+))?/.exec(fields.get('index') ?? '') ?? []
  const side = (name: string, id: string | undefined, ...modeKeys: string[]): PatchSide => {
    const mode = modeKeys.map((key) => fields.get(key)).find(Boolean) ?? sharedMode
    return { path: name, mode: mode?.match(/^[0-7]{6}/)?.[0] ?? null, id: id && /[^0]/.test(id) ? id : null }
  }
  const isAbsent = (key: string): boolean => readLabel(fields.get(key) ?? '').absent
  const added = fields.has('new file mode') || isAbsent('---')
  const deleted = fields.has('deleted file mode') || isAbsent('+++')
  return {
    old: added ? null : side(oldPath, oldId, 'old mode', 'deleted file mode'),
    new: deleted ? null : side(path, newId, 'new mode', 'new file mode'),
  }
}

/** Moves past the mention of a binary file, or past its encoded contents. */
function skipBinary(cursor: Cursor, path: string): boolean {
  if (!/^(?:Binary files .* differ|GIT binary patch)$/s.test(cursor.peek())) return false
  if (cursor.take() !== 'GIT binary patch') return true
  do {
    // Each direction's data ends with a blank line.
    while (cursor.peek() !== '' && !cursor.isCutOff) cursor.take()
    if (cursor.isCutOff) throw cutOff('in', path)
    cursor.take()
  } while (/^(?:literal|delta) \d/.test(cursor.peek()))
  return true
}

/** Whether the header alone tells the whole change: an empty file, a pure rename or copy, or a new mode. */
function needsNoHunks(fields: Fields, sides: Sides): boolean {
  const isEmpty = (side: PatchSide | null): boolean => EMPTY_BLOBS.some((id) => isSameId(id, side?.id))
  if (!sides.old || !sides.new) return isEmpty(sides.old) || isEmpty(sides.new)
  if (fields.has('index') && !isSameId(sides.old.id, sides.new.id)) return false
  if (sides.old.path !== sides.new.path) return (fields.get('similarity index') ?? '100%') === '100%'
  return fields.has('old mode') && fields.has('new mode')
}
