import type { Revision } from '../../src/core/change/revision.ts'
import { totalsOf } from '../../src/core/change/revision.ts'
import type { Id } from '../../src/core/id.ts'
import { countOf } from '../../src/core/words.ts'

export function summarize({ title, files }: Revision): string {
  const { added, removed } = totalsOf(files)
  return `${title} (${countOf(files.length, 'file')}, +${added} −${removed})`
}

export function revisionJson(room: Id, { id, files }: Revision): object {
  return {
    room,
    revision: id,
    files: files.map(({ path, oldPath, status, added, removed }) => ({
      path,
      oldPath,
      status,
      added,
      removed,
    })),
  }
}
