import { formatLines } from '../../core/anchors/anchor.ts'
import type { Placement } from '../../core/anchors/placement.ts'

export function baseName(path: string): string {
  return path.slice(path.lastIndexOf('/') + 1)
}

/** `cart.ts:3–5`, for a list in which the whole path would not fit. */
export function placeName(placement: Placement | undefined): string {
  if (!placement) return '…'
  const { path, range } = placement
  if (path === null) return 'Whole review'
  return range
    ? `${baseName(path)}:${formatLines(range.lines)}${range.side === 'old' ? ' (old)' : ''}`
    : baseName(path)
}
