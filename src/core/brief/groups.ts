import { countOf } from '../words.ts'
import type { Group, Item } from './brief.ts'

function rationaleFor(items: readonly Item[]): string {
  if (items.length === 1) return 'There is one item, so it makes one change.'
  const files = new Set(items.flatMap(({ file }) => file ?? [])).size
  const spread = files === 0 ? '' : ` in ${countOf(files, 'file')}`
  return `These ${items.length} items${spread} come from one review of one change, so they are handled together and no two agents edit the same code.`
}

/** One coherent change for the whole review. Every constraint holds in every group. */
export function groupItems(items: readonly Item[], constraints: readonly Item[]): Group[] {
  if (items.length === 0) return []
  const ids = (list: readonly Item[]): string[] => list.map(({ id }) => id)
  return [{ id: 'g1', items: ids(items), constraints: ids(constraints), rationale: rationaleFor(items) }]
}
