import { StetError } from '../../src/core/errors.ts'
import { LIMITS } from '../../src/core/limits.ts'

const NEXT = 'Review a smaller part, or have git ignore what is generated.'

export function isOversized(size: number | null | undefined): boolean {
  return (size ?? 0) > LIMITS.bytesPerFile
}

export function checkFileCount(count: number): void {
  if (count <= LIMITS.filesPerRevision) return
  const limit = LIMITS.filesPerRevision.toLocaleString('en')
  throw new StetError(`There are more than ${limit} files to review, which is the limit.`, NEXT, 'limit')
}

/** An oversized file is only listed, so it takes no room. */
export function checkFileSizes(sizes: readonly number[]): void {
  checkByteCount(sizes.reduce((sum, size) => sum + (isOversized(size) ? 0 : size), 0))
}

export function checkByteCount(count: number, limit: number = LIMITS.bytesPerRevision): void {
  if (count <= limit) return
  throw new StetError(
    `There is more than ${limit / 2 ** 20} MiB to review, which is the limit.`,
    NEXT,
    'limit',
  )
}
