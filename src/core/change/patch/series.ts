import type { FileStatus } from '../revision.ts'
import { combine, type Edit } from './edit.ts'
import { type FilePatch, isSameId, type Patch, type PatchSide, pathOf } from './patch.ts'
import { doesNotAddUp } from './refusals.ts'

/** All that a patch does to one file, from before its first commit to after its last. */
export interface NetChange {
  readonly path: string
  readonly status: FileStatus
  readonly old: PatchSide | null
  readonly new: PatchSide | null
  /** Null for a binary file. */
  readonly edit: Edit | null
  /** Several sections went into it, so its hunks are right but need not be the shortest. */
  readonly isCombined: boolean
}

/** The sections that led to one file, oldest first, through any renames and copies. */
type Lineage = readonly FilePatch[]

/** Folds a series into one change a file. What a later commit undoes is left out. */
export function netChanges(patch: Patch): NetChange[] {
  const lineages = new Map<string, Lineage>()
  for (const files of patch.steps.flatMap((step) => splitAtRepeats(step.files))) advance(lineages, files)
  const changes = new Map<string, NetChange>()
  for (const change of [...lineages.values()].flatMap((lineage) => netChangeOf(lineage) ?? [])) {
    if (changes.has(change.path)) throw doesNotAddUp(change.path)
    changes.set(change.path, change)
  }
  return [...changes.values()]
}

/** A file comes twice where diffs were joined end to end, or where it changes type. */
function splitAtRepeats(files: readonly FilePatch[]): FilePatch[][] {
  let batch: FilePatch[] = []
  const batches = [batch]
  const written = new Set<string>()
  for (const file of files) {
    if (written.has(pathOf(file)) || (isRename(file) && written.has(file.old?.path ?? ''))) {
      batch = []
      batches.push(batch)
      written.clear()
    }
    batch.push(file)
    written.add(pathOf(file))
  }
  return batches
}

/** Within one commit, every section starts from the files as they were before it. */
function advance(lineages: Map<string, Lineage>, files: readonly FilePatch[]): void {
  const extended = files.map((file): [string, Lineage] => {
    const earlier = lineages.get(file.old?.path ?? pathOf(file)) ?? []
    const last = earlier.at(-1)
    if (last && !last.new !== !file.old) throw doesNotAddUp(pathOf(file))
    return [pathOf(file), [...earlier, file]]
  })
  for (const file of files) if (file.old && isRename(file)) lineages.delete(file.old.path)
  for (const [path, lineage] of extended) {
    const replaced = lineages.get(path)
    // A file has moved onto the path of another, whose own change would vanish.
    if (replaced && replaced[0] !== lineage[0] && netChangeOf(replaced)) throw doesNotAddUp(path)
    lineages.set(path, lineage)
  }
}

function netChangeOf(lineage: Lineage): NetChange | undefined {
  const copied = lineage.some((file) => file.copied)
  const olds = lineage.map((file) => file.old)
  const news = lineage.map((file) => file.new).reverse()
  const sides = { old: firstKnown(olds), new: firstKnown(news) }
  if (!sides.new && (!sides.old || copied)) return undefined

  const path = pathOf(sides)
  const edit = lineage.some((file) => file.binary) ? null : combine(lineage)
  if (edit === undefined) throw doesNotAddUp(path)
  const status = statusOf(sides.old, sides.new, copied)
  const hasSameContent = edit ? edit.hunks.length === 0 : isSameId(sides.old?.id, sides.new?.id)
  if (status === 'modified' && hasSameContent && sides.old?.mode === sides.new?.mode) return undefined
  return { path, status, ...sides, edit, isCombined: lineage.length > 1 }
}

/** The first side. A pure rename gives no mode or id, but those of its neighbour hold for it too. */
function firstKnown(sides: ReadonlyArray<PatchSide | null>): PatchSide | null {
  const [first] = sides
  if (!first) return null
  const known = (key: 'mode' | 'id'): string | null => sides.find((side) => side?.[key])?.[key] ?? null
  return { path: first.path, mode: known('mode'), id: known('id') }
}

function statusOf(before: PatchSide | null, after: PatchSide | null, copied: boolean): FileStatus {
  if (!before) return 'added'
  if (!after) return 'deleted'
  if (before.path === after.path) return 'modified'
  return copied ? 'copied' : 'renamed'
}

function isRename(file: FilePatch): boolean {
  return !!file.old && !!file.new && file.old.path !== file.new.path && !file.copied
}
