import { decodeName } from '../../src/core/change/patch/byte-string.ts'
import type { FileStatus, Hunk } from '../../src/core/change/revision.ts'
import { LIMITS } from '../../src/core/limits.ts'
import { COMPARE_OPTIONS, PATCH_OPTIONS, scanHunks } from './hunks.ts'
import { git, NOWHERE } from './run.ts'

/** Two commits. Without a base, every file of `head` is new. */
export interface CommitPair {
  readonly base: string | null
  readonly head: string
}

export interface TreeEntry {
  readonly mode: string
  readonly id: string
}

export interface TreeChange {
  readonly path: string
  readonly oldPath: string | null
  readonly status: FileStatus
  readonly old: TreeEntry | null
  readonly new: TreeEntry | null
}

export interface LineCounts {
  readonly added: number
  readonly removed: number
}

const EMPTY_TREE_SHA1 = '4b825dc642cb6eb9a060e54bf8d69288fbee4904'
const EMPTY_TREE_SHA256 = '6ef19b41225c5369f1c104d45d8d85efa9b057b53b14b4b9b939dd74decc5321'
const STATUSES: Readonly<Record<string, FileStatus>> = { A: 'added', D: 'deleted', R: 'renamed' }

export async function listChanges(root: string, pair: CommitPair): Promise<TreeChange[]> {
  const fields = fieldsOf(await diffTree(root, pair, ['--raw', '--no-abbrev', '-z']))
  const changes: TreeChange[] = []
  for (let record = fields.next(); record; record = fields.next()) {
    const [oldMode = '', newMode = '', oldId = '', newId = '', code = ''] = record.slice(1).split(' ')
    const status = STATUSES[code.charAt(0)] ?? 'modified'
    changes.push({
      status,
      oldPath: status === 'renamed' ? decodeName(fields.next()) : null,
      path: decodeName(fields.next()),
      old: status === 'added' ? null : { mode: oldMode, id: oldId },
      new: status === 'deleted' ? null : { mode: newMode, id: newId },
    })
  }
  return changes
}

export function countsOf(hunks: readonly Hunk[]): LineCounts {
  return {
    added: hunks.reduce((sum, hunk) => sum + hunk[3], 0),
    removed: hunks.reduce((sum, hunk) => sum + hunk[1], 0),
  }
}

/** By path, for the changes of these statuses. What git takes as binary is left out. */
export async function countLines(
  root: string,
  pair: CommitPair,
  statuses: ReadonlySet<FileStatus>,
): Promise<Map<string, LineCounts>> {
  if (statuses.size === 0) return new Map()
  const filter = statuses.has('modified') ? [] : ['--diff-filter=ADR']
  const fields = fieldsOf(await diffTree(root, pair, ['--numstat', '-z', ...filter]))
  const counts = new Map<string, LineCounts>()
  for (let record = fields.next(); record; record = fields.next()) {
    const [, added, removed, name] = /^(\S+)\t(\S+)\t(.*)$/s.exec(record) ?? []
    // A rename has no name here. Its old and new paths follow.
    if (!name) fields.next()
    const path = decodeName(name || fields.next())
    if (added !== '-') counts.set(path, { added: Number(added), removed: Number(removed) })
  }
  return counts
}

/** Gives the hunks of a file that is edited as text, and nothing for one that is added, deleted or of a new type. */
export async function findHunks(
  root: string,
  pair: CommitPair,
): Promise<(change: TreeChange) => Hunk[] | undefined> {
  const patch = await diffTree(root, pair, [...PATCH_OPTIONS, '--diff-filter=MR'], LIMITS.bytesPerFile)
  const hunks = scanHunks(patch, /^index (\w+\.\.\w+)/)
  return (change) => (change.old?.id === change.new?.id ? [] : hunks.get(idsOf(change)))
}

/** As on a patch's `index` line. */
export function idsOf(change: TreeChange): string {
  return `${change.old?.id}..${change.new?.id}`
}

/** The plumbing command ignores most of the user's config, and the options here overrule the rest. */
function diffTree(
  root: string,
  { base, head }: CommitPair,
  format: readonly string[],
  binaryAbove: number | string = '512m',
): Promise<Buffer> {
  const from = base ?? (head.length === EMPTY_TREE_SHA1.length ? EMPTY_TREE_SHA1 : EMPTY_TREE_SHA256)
  const options = ['-r', '--find-renames', '-l1000', '--ignore-submodules=none', ...COMPARE_OPTIONS]
  return git(root, 'compare the two sides of the change', {
    args: ['diff-tree', ...options, ...format, from, head, '--'],
    config: { 'core.attributesFile': NOWHERE, 'core.bigFileThreshold': binaryAbove },
    env: { GIT_ATTR_NOSYSTEM: '1' },
  })
}

/** Hands out the NUL-separated fields of git's output, and then empty strings. */
function fieldsOf(output: Buffer): { next(): string } {
  const fields = output.toString('latin1').split('\0').values()
  return { next: () => fields.next().value ?? '' }
}
