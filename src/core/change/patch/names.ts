import { type ByteString, decodeName } from './byte-string.ts'
import { unsafePath } from './refusals.ts'

/** What a `---` or `+++` line says. */
export interface Label {
  readonly name: ByteString
  /** The file does not exist on this side. */
  readonly absent: boolean
}

/** No file system allows a path half as long. */
export const LONGEST_HEADER = 16_384

const NOWHERE = '/dev/null'
const QUOTED = /^"((?:[^"\\]|\\.)*)"/
const ESCAPES: Readonly<Record<string, string>> = {
  a: '\x07',
  b: '\b',
  f: '\f',
  n: '\n',
  r: '\r',
  t: '\t',
  v: '\v',
}
/** A time after spaces, where a mail or a terminal has expanded the tab. */
const SPACED_TIME = /(?<! ) +(?=\d{4}-\d\d-\d\d \d\d:\d\d:\d\d)/
/** `diff -N` dates a missing file at the epoch, in local time. Subversion says so in a word. */
const ABSENCE =
  /^\s*(?:(?:1970-01-01|1969-12-31) \d\d:\d\d:00(?:\.0+)?(?: |$)|Thu Jan {2}1 .* 1970$|\(nonexistent\))/

/** Undoes the C-style quoting that git and GNU diff give to unusual names. */
export function unquote(name: ByteString): ByteString {
  const inner = QUOTED.exec(name)?.[1]
  if (inner === undefined) return name
  return inner.replace(/\\([0-3][0-7]{2}|.)/g, (_, code: string) =>
    code.length === 3 ? String.fromCharCode(Number.parseInt(code, 8)) : (ESCAPES[code] ?? code),
  )
}

export function readLabel(text: ByteString): Label {
  const spelled = QUOTED.exec(text)?.[0] ?? text.split(text.includes('\t') ? '\t' : SPACED_TIME, 1)[0] ?? ''
  const name = unquote(spelled)
  return { name, absent: name === NOWHERE || ABSENCE.test(text.slice(spelled.length)) }
}

/**
 * The file that a `diff --git` line names twice. Both names may hold spaces, and their prefixes depend on the
 * author's config, so the line is split wherever the halves agree.
 */
export function nameInGitHeader(names: ByteString): ByteString | undefined {
  for (let space = names.indexOf(' '); space !== -1; space = names.indexOf(' ', space + 1)) {
    const left = unquote(names.slice(0, space))
    const right = unquote(names.slice(space + 1))
    if (left === right) return left
    if (left.includes('/') && withoutPrefix(left) === withoutPrefix(right)) return withoutPrefix(left)
  }
  // `git diff --no-index` compares files of different names.
  const second = names.search(/ "?b\//)
  return second === -1 ? undefined : withoutPrefix(unquote(names.slice(second + 1)))
}

/** The file that a plain diff is about, given the two that it compared. */
export function nameInLabels({ name: before }: Label, { name: after }: Label): ByteString {
  if (isStream(before)) return after.replace(/^b\//, '')
  if (isStream(after)) return before.replace(/^a\//, '')
  const shared = sharedEnd(before.split('/'), after.split('/')).join('/')
  if (shared) return shared
  const [left, right] =
    before.startsWith('a/') && after.startsWith('b/') ? [before.slice(2), after.slice(2)] : [before, after]
  // As `main.c` against `main.c.new`.
  const name = right.startsWith(left) ? left : right
  return /^(?:\/|\.\.\/)/.test(name) ? name.slice(name.lastIndexOf('/') + 1) : name
}

/** A path from the root. A patch is someone else's input, so one that leads out, or into `.git`, is refused. */
export function toPath(name: ByteString): string {
  const path = decodeName(name)
    .split('/')
    .filter((part) => part !== '' && part !== '.')
    .join('/')
  if (/(?:^|[/\\])(?:\.\.|\.git)(?:[/\\]|$)|^[a-z]:[/\\]|^\\\\|\0/i.test(path)) throw unsafePath(path)
  return path
}

function withoutPrefix(name: ByteString): ByteString {
  return name.slice(name.indexOf('/') + 1)
}

function isStream(name: ByteString): boolean {
  return name === '-' || name === NOWHERE || name.startsWith('/dev/fd/')
}

function sharedEnd(left: readonly string[], right: readonly string[]): string[] {
  let count = 0
  while (count < right.length && left.at(-1 - count) === right.at(-1 - count)) count++
  return right.slice(right.length - count)
}
