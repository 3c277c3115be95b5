import { imageTypeOf } from '../../../core/change/media.ts'
import type { Hash } from '../../../core/hash.ts'
import type { Replica } from '../../../sync/replica.ts'

const urls = new Map<string, string>()

/** An address for one of the room's blobs as an image, which lasts as long as the page. Undefined for any other file. */
export function imageUrl({ blobs }: Replica, path: string, blob: Hash): Promise<string> | undefined {
  const type = imageTypeOf(path)
  const load = async (key: string): Promise<string> => {
    const url =
      urls.get(key) ?? URL.createObjectURL(new Blob([new Uint8Array(await blobs.read(blob))], { type }))
    urls.set(key, url)
    return url
  }
  return type ? load(`${type} ${blob}`) : undefined
}
