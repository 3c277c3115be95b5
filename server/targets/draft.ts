import type { Commit, FileChange, Hunk, Manifest, Span } from '../../src/core/change/revision.ts'
import type { LineCounts } from '../git/tree-diff.ts'

/** What every kind of target is read into: a manifest whose contents are not yet decoded or hashed. */
export interface Draft extends Omit<Manifest, 'version' | 'files'> {
  readonly files: readonly DraftFile[]
}

export interface DraftFile extends Pick<FileChange, 'path' | 'oldPath' | 'status'> {
  readonly old: DraftVersion | null
  readonly new: DraftVersion | null
  /** Null for what git takes as binary. */
  readonly counts: LineCounts | null
  /** Undefined where they follow from the contents. */
  readonly hunks: Hunk[] | undefined
}

export interface DraftVersion {
  readonly mode: string | null
  /** Null when they are unknown or over the limit. */
  readonly bytes: Buffer | null
  readonly size: number | null
  /** Set when `bytes` hold only these lines. */
  readonly spans?: Span[]
}

export const MODES = { file: '100644', executable: '100755', symlink: '120000', submodule: '160000' } as const

export function wholeVersion(mode: string | null, bytes: Buffer): DraftVersion {
  return { mode, bytes, size: bytes.length }
}

export function addedFile(path: string, version: DraftVersion, counts: LineCounts | null): DraftFile {
  return { path, oldPath: null, status: 'added', old: null, new: version, counts, hunks: undefined }
}

/** A single commit speaks for itself. */
export function headingOf(
  commits: readonly Commit[],
  otherwise: string,
): Pick<Draft, 'title' | 'description'> {
  const only = commits.length === 1 ? commits[0] : undefined
  return { title: only?.subject || otherwise, description: only?.body ?? '' }
}
