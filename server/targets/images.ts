import { imageTypeOf, resolveLink } from '../../src/core/change/media.ts'
import { compareText } from '../../src/core/order.ts'
import { findFilesAt } from '../git/files.ts'
import { readObjects } from '../git/objects.ts'
import type { Workspace } from '../git/workspace.ts'
import type { Draft } from './draft.ts'
import { imageLinksIn } from './image-links.ts'
import { isInside, readInside, sizeInside } from './paths.ts'

export const IMAGE_LIMITS = { count: 200, bytesEach: 10 * 2 ** 20, bytesInAll: 50 * 2 ** 20 } as const

export interface Document {
  readonly path: string
  readonly markdown: string
}

export interface Image {
  readonly path: string
  readonly bytes: Buffer
}

/** The images that documents show and that the draft lacks, in the order of their paths. */
export async function readImages(
  { root, isRepository }: Workspace,
  draft: Draft,
  documents: readonly Document[],
): Promise<Image[]> {
  const paths = missingImages(draft, documents)
  if (draft.kind === 'files') {
    const found = paths.map((path) => ({ path, size: sizeInside(root, path) ?? Number.POSITIVE_INFINITY }))
    return withinLimits(found).flatMap(({ path }) => imageOf(path, readInside(root, path)))
  }
  // A patch may be a stranger's, so it gets to show what is committed, and nothing else from the disk.
  if (!isRepository) return []
  const files = withinLimits(await findFilesAt(root, draft.head?.commit ?? 'HEAD', paths))
  const contents = await readObjects(
    root,
    files.map(({ id }) => id),
  )
  return files.flatMap(({ path, id }) => imageOf(path, contents.get(id)))
}

function missingImages({ files }: Draft, documents: readonly Document[]): string[] {
  const linked = documents.flatMap(({ path, markdown }) =>
    imageLinksIn(markdown).flatMap((link) => resolveLink(path, link) ?? []),
  )
  const missing = new Set(linked.filter((path) => imageTypeOf(path) && isInside(path)))
  for (const { path } of files) missing.delete(path)
  return [...missing].sort(compareText).slice(0, IMAGE_LIMITS.count)
}

function withinLimits<File extends { readonly size: number }>(files: readonly File[]): File[] {
  let room: number = IMAGE_LIMITS.bytesInAll
  return files.filter(({ size }) => {
    const fits = size <= Math.min(room, IMAGE_LIMITS.bytesEach)
    if (fits) room -= size
    return fits
  })
}

function imageOf(path: string, bytes: Buffer | undefined): Image[] {
  return bytes ? [{ path, bytes }] : []
}
