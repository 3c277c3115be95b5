import type { Commit } from '../revision.ts'
import type { ByteString } from './byte-string.ts'

export interface PatchLine {
  readonly sign: ' ' | '+' | '-'
  /** With its line end, unless the file has none there. */
  readonly text: ByteString
}

/** A hunk as a patch has it, context included. */
export interface PatchHunk {
  /** The first old line at or after the hunk. New line numbers follow from the old ones. */
  readonly oldStart: number
  readonly lines: readonly PatchLine[]
}

/** What a patch says about one side of a file. */
export interface PatchSide {
  /** From the root, and never leading out of it. */
  readonly path: string
  readonly mode: string | null
  /** Git's id for the contents, often abbreviated. */
  readonly id: string | null
}

/** One file's section of a patch. A side is null where the file does not exist. */
export interface FilePatch {
  readonly old: PatchSide | null
  readonly new: PatchSide | null
  readonly copied: boolean
  readonly binary: boolean
  readonly hunks: readonly PatchHunk[]
}

/** One commit of a series, or all of a bare diff. */
export interface PatchStep {
  readonly commit: Commit | null
  readonly files: readonly FilePatch[]
}

export interface Patch {
  /** Oldest first. */
  readonly steps: readonly PatchStep[]
  /** Lines by which the patch says that it leaves something out. */
  readonly omissions: readonly string[]
}

export function pathOf(file: Pick<FilePatch, 'old' | 'new'>): string {
  return (file.new ?? file.old)?.path ?? ''
}

/** Either id may be abbreviated. */
export function isSameId(a: string | null | undefined, b: string | null | undefined): boolean {
  return !!a && !!b && (a.startsWith(b) || b.startsWith(a))
}
