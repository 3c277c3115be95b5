import type { Hunk } from '../../src/core/change/revision.ts'

/**
 * Git's default way to compare, whatever the user's config says. One line of context is asked for and then dropped:
 * with none, git takes a short cut that can disagree with the counts of `git diff --numstat`.
 */
export const COMPARE_OPTIONS = [
  '--no-ext-diff',
  '--no-textconv',
  '--no-color',
  '--diff-algorithm=myers',
  '--indent-heuristic',
] as const
export const PATCH_OPTIONS = ['--patch', '--unified=1', '--full-index'] as const

const [PLUS, MINUS, AT, BACKSLASH, LETTER_D] = Buffer.from('+-@\\d')
const NEWLINE = 0x0a

/**
 * The hunks of each file in a patch that git has just printed, under what `key` captures from one of the file's
 * header lines. It reads bytes and trusts them, so it is far quicker than the reader of other people's patches.
 */
export function scanHunks(patch: Buffer, key: RegExp): Map<string, Hunk[]> {
  const files = new Map<string, Hunk[]>()
  let hunks: Hunk[] = []
  let open: Hunk | undefined
  let inHeader = true
  let oldLine = 0
  let newLine = 0
  for (let start = 0, end = 0; start < patch.length; start = end + 1) {
    end = patch.indexOf(NEWLINE, start)
    if (end === -1) end = patch.length
    const first = patch[start]
    if (first === AT) {
      ;[oldLine, newLine] = startsOf(patch.toString('latin1', start, end))
      inHeader = false
      open = undefined
    } else if (inHeader || first === LETTER_D) {
      inHeader = true
      const name = key.exec(patch.toString('latin1', start, end))?.[1]
      if (name === undefined) continue
      hunks = []
      // Files with the same contents share a key, and git may take only some of them as binary.
      if (!files.get(name)?.length) files.set(name, hunks)
    } else if (first === MINUS || first === PLUS) {
      if (!open) {
        open = [oldLine, 0, newLine, 0]
        hunks.push(open)
      }
      if (first === MINUS) open[1] = ++oldLine - open[0]
      else open[3] = ++newLine - open[2]
    } else if (first !== BACKSLASH) {
      open = undefined
      oldLine++
      newLine++
    }
  }
  return files
}

function startsOf(header: string): [oldLine: number, newLine: number] {
  const [, oldStart, oldCount, newStart, newCount] =
    /^@@ -(\d+)(?:,(\d+))? \+(\d+)(?:,(\d+))?/.exec(header) ?? []
  return [Number(oldStart) + (oldCount === '0' ? 1 : 0), Number(newStart) + (newCount === '0' ? 1 : 0)]
}
