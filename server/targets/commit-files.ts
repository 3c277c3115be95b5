import { findObjects, readObjects } from '../git/objects.ts'
import { type CommitPair, countLines, findHunks, listChanges, type TreeEntry } from '../git/tree-diff.ts'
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
  const [contents, counts, hunksOf] = await Promise.all([
    readObjects(root, wanted),
    countLines(root, pair),
    findHunks(root, pair),
  ])

  const versionOf = ({ mode, id }: TreeEntry): DraftVersion => {
    if (mode === MODES.submodule) return wholeVersion(mode, Buffer.from(`Subproject commit ${id}\n`))
    return { mode, bytes: contents.get(id) ?? null, size: objects.get(id)?.size ?? null }
  }
  return changes.map((change) => ({
    ...change,
    old: change.old && versionOf(change.old),
    new: change.new && versionOf(change.new),
    counts: counts.get(change.path) ?? null,
    hunks: hunksOf(change),
  }))
}
