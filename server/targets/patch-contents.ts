import { createHash } from 'node:crypto'
import { type Edit, spansOf } from '../../src/core/change/patch/edit.ts'
import { type Candidate, fitEdit } from '../../src/core/change/patch/fit.ts'
import type { PatchSide } from '../../src/core/change/patch/patch.ts'
import type { NetChange } from '../../src/core/change/patch/series.ts'
import type { Side } from '../../src/core/change/revision.ts'
import { decodeUtf16, looksBinary } from './decode.ts'
import { type DraftVersion, MODES, wholeVersion } from './draft.ts'
import type { PatchSources } from './patch-sources.ts'

export type Versions = Record<Side, DraftVersion | null>

/** Both sides of a patched file: whole where they can be found, and otherwise the lines that the patch shows. */
export function versionsOf(change: NetChange, sources: PatchSources): Versions {
  const { edit } = change
  const whole = edit && isEditedInPlace(change) ? findWholeTexts(change, edit, sources) : undefined
  const versionOf = (side: Side): DraftVersion | null => {
    const known = change[side]
    if (!known) return null
    if (!edit) return binaryVersion(known, sources)
    if (whole) return wholeVersion(known.mode, whole[side])
    const bytes = Buffer.from([...edit[side].values()].join(''), 'latin1')
    if (!isEditedInPlace(change)) return wholeVersion(known.mode, bytes)
    // `diff --text` cuts such files in places where no line ends.
    const isReadable = !looksBinary(bytes) && !decodeUtf16(bytes)
    return { mode: known.mode, bytes: isReadable ? bytes : null, size: null, spans: spansOf(edit[side]) }
  }
  return { old: versionOf('old'), new: versionOf('new') }
}

/** Any other change is shown in full by the patch itself. */
export function isEditedInPlace({ old: before, new: after, edit }: NetChange): boolean {
  if (!before || !after) return false
  const isOneLine = (side: PatchSide): boolean => side.mode === MODES.symlink || side.mode === MODES.submodule
  return edit?.hunks.length === 0 || !(isOneLine(before) || isOneLine(after))
}

function findWholeTexts(
  change: NetChange,
  edit: Edit,
  sources: PatchSources,
): Record<Side, Buffer> | undefined {
  const from = (source: PatchSources['named'], sides: readonly Side[]): Candidate[] =>
    sides.flatMap((side) => {
      const bytes = change[side] && source(change[side])
      return bytes ? [{ side, text: bytes.toString('latin1') }] : []
    })
  // After lines are appended, a file fits the old side too. The side that shows more lines is the better test.
  const likeliest: Side[] = edit.new.size > edit.old.size ? ['new', 'old'] : ['old', 'new']
  // A side that shows no line fits any file, which proves nothing unless the content is unchanged.
  const testable = likeliest.filter((side) => edit[side].size > 0 || edit.hunks.length === 0)
  const texts =
    fitEdit(edit, from(sources.named, ['old', 'new'])) ??
    fitEdit(edit, [...from(sources.atHead, testable), ...from(sources.onDisk, testable)])
  return texts && { old: Buffer.from(texts.old, 'latin1'), new: Buffer.from(texts.new, 'latin1') }
}

/**
 * A diff that stops between two hunks is well formed. What gives it away is that one side is the blob that its
 * `index` line names, and the hunks do not lead from there to the other.
 */
export function contradictsIds(change: NetChange, versions: Versions): boolean {
  const isAsNamed = (side: Side): boolean | undefined => {
    const [id, version] = [change[side]?.id, versions[side]]
    return id && version?.bytes && !version.spans ? withId(version.bytes, id) !== undefined : undefined
  }
  const verdicts = [isAsNamed('old'), isAsNamed('new')]
  return verdicts.includes(true) && verdicts.includes(false) && isEditedInPlace(change)
}

/** A binary file has no lines to compare, so only its id can vouch for it. */
function binaryVersion(side: PatchSide, sources: PatchSources): DraftVersion {
  const bytes = sources.named(side) ?? withId(sources.onDisk(side), side.id)
  return { mode: side.mode, bytes: bytes ?? null, size: bytes?.length ?? null }
}

function withId(bytes: Buffer | undefined, id: string | null): Buffer | undefined {
  if (!bytes || !id) return undefined
  const hashes = ['sha1', 'sha256'].map((name) =>
    createHash(name).update(`blob ${bytes.length}\0`).update(bytes),
  )
  return hashes.some((hash) => hash.digest('hex').startsWith(id)) ? bytes : undefined
}
