import { createReadStream } from 'node:fs'
import { resolve } from 'node:path'
import { readPatch } from '../../src/core/change/patch/read-patch.ts'
import { type NetChange, netChanges } from '../../src/core/change/patch/series.ts'
import { StetError } from '../../src/core/errors.ts'
import { LIMITS } from '../../src/core/limits.ts'
import { diffTexts, type TextPair } from '../git/text-diff.ts'
import { countsOf } from '../git/tree-diff.ts'
import type { Workspace } from '../git/workspace.ts'
import { decodeUtf16, looksBinary } from './decode.ts'
import { type Draft, type DraftFile, headingOf } from './draft.ts'
import { checkByteCount, checkFileCount, checkFileSizes } from './limits.ts'
import { contradictsIds, isEditedInPlace, type Versions, versionsOf } from './patch-contents.ts'
import { openSources } from './patch-sources.ts'
import { unreadable } from './paths.ts'

interface PatchedFile extends Versions {
  readonly change: NetChange
}

const OMITTED = 'The patch mentions these without showing them:'
const PARTIAL =
  'The patch shows only part of what changed in these. It may be cut off, edited, or made with `-w`:'

/** Nothing in the draft depends on what the patch's file is called, or on how it was saved. */
export async function readPatchBytes(workspace: Workspace, bytes: Uint8Array): Promise<Draft> {
  checkByteCount(bytes.length, LIMITS.bytesPerPatch)
  const saved = Buffer.from(bytes.buffer, bytes.byteOffset, bytes.length)
  const patch = readPatch((decodeUtf16(saved)?.utf8 ?? saved).toString('latin1'))
  const changes = netChanges(patch)
  checkFileCount(changes.length)
  const patched = await findVersions(workspace, changes)
  const files = await draftFiles(workspace, patched)
  const partial = patched.filter((file) => contradictsIds(file.change, file)).map(({ change }) => change.path)
  const commits = patch.steps.flatMap(({ commit }) => commit ?? [])
  const subject = files.length === 1 ? files[0]?.path : `${files.length} files`
  const { title, description } = headingOf(commits, `Patch to ${subject}`)
  return {
    kind: 'change',
    title,
    description: description + noteOn(OMITTED, patch.omissions) + noteOn(PARTIAL, partial),
    base: null,
    head: null,
    commits,
    files,
  }
}

/** Read as a stream, because the file may be a pipe, whose size nobody knows. */
export async function loadPatchFile(root: string, path: string): Promise<Buffer> {
  const chunks: Buffer[] = []
  let size = 0
  try {
    for await (const chunk of createReadStream(resolve(root, path), { highWaterMark: 2 ** 20 })) {
      size += chunk.length
      checkByteCount(size, LIMITS.bytesPerPatch)
      chunks.push(chunk)
    }
  } catch (error) {
    throw error instanceof StetError ? error : unreadable(path, error)
  }
  return Buffer.concat(chunks)
}

async function findVersions(workspace: Workspace, changes: readonly NetChange[]): Promise<PatchedFile[]> {
  const incomplete = changes.filter((change) => !change.edit || isEditedInPlace(change))
  const sides = incomplete.flatMap((change) => [change.old, change.new]).filter((side) => side !== null)
  const sources = await openSources(workspace, sides)
  const files = changes.map((change) => ({ change, ...versionsOf(change, sources) }))
  checkFileSizes(files.flatMap((file) => [file.old?.size ?? 0, file.new?.size ?? 0]))
  return files
}

async function draftFiles(workspace: Workspace, files: readonly PatchedFile[]): Promise<DraftFile[]> {
  // With both ends of a series at hand, git finds the hunks that it would show for the range.
  const toCompare = files.flatMap((file) => {
    const pair = workspace.isRepository && file.change.isCombined && wholePair(file)
    return pair ? [{ change: file.change, pair }] : []
  })
  const compared = await diffTexts(toCompare.map(({ pair }) => pair))
  const shortest = new Map(toCompare.map(({ change }, index) => [change, compared[index]]))

  return files.map(({ change, ...versions }) => {
    const hunks = change.edit ? (shortest.get(change) ?? change.edit.hunks) : undefined
    const isBinary = [versions.old, versions.new].some((side) => side?.bytes && looksBinary(side.bytes))
    return {
      path: change.path,
      oldPath: change.old && change.old.path !== change.path ? change.old.path : null,
      status: change.status,
      ...versions,
      counts: hunks && !isBinary ? countsOf(hunks) : null,
      hunks,
    }
  })
}

function wholePair({ old: before, new: after }: Versions): TextPair | undefined {
  return before?.bytes && after?.bytes && !before.spans ? [before.bytes, after.bytes] : undefined
}

function noteOn(heading: string, items: readonly string[]): string {
  return items.length === 0 ? '' : `\n\n${heading}\n${items.map((item) => `\n- ${item}`).join('')}`
}
