import type { PatchSide } from '../../src/core/change/patch/patch.ts'
import { findObjects, readObjects } from '../git/objects.ts'
import type { Workspace } from '../git/workspace.ts'
import { checkFileSizes, isOversized } from './limits.ts'
import { readInside } from './paths.ts'

/** The places where the whole of a file that a patch shows in part may be found. */
export interface PatchSources {
  /** The blob that the patch's `index` line names. */
  named(side: PatchSide): Buffer | undefined
  atHead(side: PatchSide): Buffer | undefined
  onDisk(side: PatchSide): Buffer | undefined
}

/** Asks git once for all the sides. The disk is read only on demand. */
export async function openSources(workspace: Workspace, sides: readonly PatchSide[]): Promise<PatchSources> {
  const { root, isRepository } = workspace
  const names = isRepository ? sides.flatMap((side) => [blobName(side), headName(side)]) : []
  const found = await findObjects(
    root,
    names.filter((name) => name !== ''),
  )
  const blobs = new Map([...found].filter(([, { type, size }]) => type === 'blob' && !isOversized(size)))
  const sizes = new Map([...blobs.values()].map(({ id, size }) => [id, size]))
  checkFileSizes([...sizes.values()])
  const contents = await readObjects(root, sizes.keys())
  const read = (name: string): Buffer | undefined => contents.get(blobs.get(name)?.id ?? '')
  return {
    named: (side) => read(blobName(side)),
    atHead: (side) => read(headName(side)),
    onDisk: (side) => readInside(root, side.path),
  }
}

function blobName({ id }: PatchSide): string {
  return id ? `${id}^{blob}` : ''
}

function headName({ path }: PatchSide): string {
  return `HEAD:${path}`
}
