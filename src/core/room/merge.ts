import { RoomContents } from '../change/contents.ts'
import { StetError } from '../errors.ts'
import type { Hash } from '../hash.ts'
import { countOf, listOf } from '../words.ts'
import type { Archive } from './archive.ts'
import { blobsNamedBy, borneOut } from './evidence.ts'
import { History, type Lacking, lackedBy, withRestored } from './history.ts'

export interface Merge {
  /** The same object as before when the archive added nothing. */
  readonly history: History
  readonly added: Lacking
  /** How many revisions and briefs were left out, because the archive names them but does not bear them out. */
  readonly unproven: number
  /** The archive's blobs that the merged history names. */
  readonly blobs: ReadonlyMap<Hash, Uint8Array>
}

/** Merges an archive's history into a room's, or makes the history of a room that is new here. */
export async function mergeHistory(
  own: History | undefined,
  { history: theirs, blobs }: Archive,
): Promise<Merge> {
  const contents = new RoomContents(
    async (id) => blobs.get(id) ?? Promise.reject(new Error('Not in the archive')),
  )
  const claimed = lackedBy(own, theirs) ?? { revisions: [], submissions: [] }
  const added = await borneOut(claimed, contents, (id) => blobs.has(id))
  const sizeOf = ({ revisions, submissions }: Lacking): number => revisions.length + submissions.length

  const [first, ...later] = added.revisions
  const start = own ?? (first && History.parse({ ...theirs, revisions: [first], submissions: [] }))
  if (!start) {
    throw new StetError(
      'This export holds no whole revision.',
      'Export the room again, once it is fully copied.',
    )
  }
  const rest = own ? added : { ...added, revisions: later }
  const history = sizeOf(rest) > 0 ? withRestored(start, rest, theirs.pack) : start
  const named = await blobsNamedBy(history, contents)
  return {
    history,
    added,
    unproven: sizeOf(claimed) - sizeOf(added),
    blobs: new Map([...blobs].filter(([id]) => named.has(id))),
  }
}

export function describeMerge({ added, unproven }: Merge, newMarks: number): string {
  const counts = [
    countOf(newMarks, 'new mark'),
    countOf(added.revisions.length, 'revision'),
    countOf(added.submissions.length, 'brief'),
  ]
  const leftOut =
    unproven > 0
      ? ` Left out, because the file lacks their content: ${unproven} of its revisions and briefs.`
      : ''
  return `Imported ${listOf(counts)}.${leftOut}`
}
