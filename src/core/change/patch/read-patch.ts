import { type ByteString, decodeName } from './byte-string.ts'
import { Cursor } from './cursor.ts'
import { unquote } from './names.ts'
import { type FilePatch, isSameId, type Patch, pathOf } from './patch.ts'
import { GIT_HEADER, readGitFile } from './read-git-file.ts'
import { HUNK_HEADER } from './read-hunks.ts'
import { type Message, readMessage } from './read-message.ts'
import { readPlainFile } from './read-plain-file.ts'
import { combinedDiff, cutOff, damaged, notAPatch } from './refusals.ts'

/** A commit's message, and what follows it until the next. */
interface Section {
  readonly message: Message | undefined
  readonly files: FilePatch[]
  /** The lines that belong to no file: a diffstat, a signature, the text of a mail. */
  readonly prose: ByteString[]
}

const OMISSION = /^(?:Only in .*: |Submodule \S+ [0-9a-f]+\.\.|Symbolic links .* differ$|\* Unmerged path )/
const DIFFSTAT_ENTRY = /^ (\S[^|]*)\| +(?:\d|Bin)/
const SIGNATURE = /^-- ?$/

/** Reads a unified diff or a series of them, wherever they stand in other text. Throws a `StetError` if it cannot. */
export function readPatch(text: ByteString): Patch {
  const cursor = new Cursor(text)
  let section: Section = { message: undefined, files: [], prose: [] }
  const sections = [section]
  let latest: FilePatch | undefined
  while (!cursor.done) {
    const message = readMessage(cursor)
    if (message) {
      section = { message, files: [], prose: [] }
      sections.push(section)
      continue
    }
    const isGitFile = cursor.peek().startsWith(GIT_HEADER) && !cursor.isCutOff
    const file = isGitFile ? readGitFile(cursor) : readPlainFile(cursor)
    if (file) section.files.push(file)
    else section.prose.push(takeProse(cursor, latest))
    latest = file ?? latest
  }
  checkEnding(section, latest)
  if (!latest) throw notAPatch()
  const steps = oldestFirst(sections.filter(({ files }) => files.length > 0))
  return {
    steps: steps.map(({ message, files }) => ({ commit: message?.commit ?? null, files })),
    omissions: sections.flatMap(({ prose }) => prose.filter((line) => OMISSION.test(line)).map(decodeName)),
  }
}

/** Takes a line between files, unless it shows that part of the change would go missing. */
function takeProse(cursor: Cursor, latest: FilePatch | undefined): ByteString {
  const { lineNumber, isCutOff } = cursor
  const line = cursor.take()
  const merged = /^diff --(?:cc|combined) (.+)/.exec(line)?.[1]
  if (merged) throw combinedDiff(decodeName(unquote(merged.slice(0, 4096))))
  if (!latest) return line
  if (HUNK_HEADER.test(line)) throw damaged(pathOf(latest), lineNumber)
  const startsFile = /^(?:diff |--- )/.test(line) || (isCutOff && GIT_HEADER.startsWith(line))
  if (startsFile && cursor.done) throw cutOff('after', pathOf(latest))
  return line
}

/** A commit that stops between two files has no broken hunk, but it lacks what its diffstat lists, and any signature. */
function checkEnding({ message, files, prose }: Section, latest: FilePatch | undefined): void {
  if (!message || prose.some((line) => SIGNATURE.test(line))) return
  // A log may show a commit without its diff, or a submodule in words.
  if (message.style === 'log' && (files.length === 0 || prose.some((line) => OMISSION.test(line)))) return
  const missing = prose.flatMap((line) => DIFFSTAT_ENTRY.exec(line)?.[1] ?? [])[files.length]
  if (missing) throw cutOff('before', decodeName(missing).trim())
  if (files.length === 0 && latest) throw cutOff('after', pathOf(latest))
}

/** `git log` starts with the newest commit, unless it is told otherwise. Then the ids of a file's versions show it. */
function oldestFirst(sections: Section[]): Section[] {
  if (!sections.every(({ message }) => message?.style === 'log')) return sections
  const reversed = sections.toReversed()
  return linksIn(sections) > linksIn(reversed) ? sections : reversed
}

/** How often a file starts from the version that an earlier commit left. */
function linksIn(sections: readonly Section[]): number {
  const ids = new Map<string, string | null>()
  let links = 0
  for (const file of sections.flatMap(({ files }) => files)) {
    if (file.old && isSameId(file.old.id, ids.get(file.old.path))) links++
    if (file.new) ids.set(file.new.path, file.new.id)
  }
  return links
}
