import { findObjects, type ObjectInfo, readObjects } from '../git/objects.ts'
import {
  type CommitPair,
  countLines,
  countsOf,
  findHunks,
  idsOf,
  type LineCounts,
  listChanges,
  type TreeChange,
  type TreeEntry,
} from '../git/tree-diff.ts'
import { type DraftFile, type DraftVersion, MODES, wholeVersion } from './draft.ts'
import { checkFileCount, checkFileSizes, isOversized } from './limits.ts'

/** The files that differ between two commits. Limits are checked before any content is read. */
export async function readChangedFiles(root: string, pair: CommitPair): Promise<DraftFile[]> {
  const changes = await listChanges(root, pair)
  if (changes.length === 0) return []
  checkFileCount(changes.length)

  const entries = changes.flatMap((change) => [change.old, change.new])
  const ids = entries.flatMap((entry) => (entry && entry.mode !== MODES.submodule ? entry.id : []))
  const objects = await findObjects(root, ids)
  checkFileSizes([...objects.values()].map(({ size }) => size))

  const wanted = ids.filter((id) => !isOversized(objects.get(id)?.size))
  const toCount = needingCounts(changes, objects)
  const [contents, counts, hunksOf] = await Promise.all([
    readObjects(root, wanted),
    countLines(root, pair, new Set([...toCount].map(({ status }) => status))),
    findHunks(root, pair),
  ])

  const versionOf = ({ mode, id }: TreeEntry): DraftVersion => {
    if (mode === MODES.submodule) return wholeVersion(mode, Buffer.from(`Subproject commit ${id}\n`))
    return { mode, bytes: contents.get(id) ?? null, size: objects.get(id)?.size ?? null }
  }
  const countsFor = (change: TreeChange): LineCounts | null => {
    if (toCount.has(change)) return counts.get(change.path) ?? null
    const hunks = hunksOf(change)
    return hunks?.length ? countsOf(hunks) : null
  }
  return changes.map((change) => ({
    ...change,
    old: change.old && versionOf(change.old),
    new: change.new && versionOf(change.new),
    counts: countsFor(change),
    hunks: hunksOf(change),
  }))
}

/**
 * To count lines, git compares every file a second time. A plain edit needs none of that: its hunks give its counts,
 * and it has none only if it is binary. That does not hold for twins, which share their hunks but not their attributes.
 */
function needingCounts(
  changes: readonly TreeChange[],
  objects: ReadonlyMap<string, ObjectInfo>,
): Set<TreeChange> {
  const copies = new Map<string, number>()
  for (const ids of changes.map(idsOf)) copies.set(ids, (copies.get(ids) ?? 0) + 1)
  const isPlainEdit = (change: TreeChange): boolean =>
    change.status === 'modified' &&
    change.old?.mode === change.new?.mode &&
    copies.get(idsOf(change)) === 1 &&
    ![change.old, change.new].some((entry) => entry && isOversized(objects.get(entry.id)?.size))
  return new Set(changes.filter((change) => !isPlainEdit(change)))
}
