import { StetError } from '../errors.ts'
import type { Person } from '../marks/person.ts'
import { digestOf } from '../marks/thread.ts'
import type { Submission } from '../room/history.ts'
import type { Role } from '../room/role.ts'
import type { Brief } from './brief.ts'
import type { Snapshot } from './snapshot.ts'

/** Why a brief is not worth submitting, if it is not. */
export function whyEmpty({ items, constraints }: Brief): StetError | undefined {
  if (items.length > 0) return undefined
  if (constraints.length === 0) {
    return new StetError('There is nothing to submit: no mark asks for anything.', 'Mark something first.')
  }
  return new StetError(
    'There is nothing to submit: the marks only protect text.',
    'They will go with the next mark that asks for something.',
  )
}

/** The ledger's record of a brief: which marks it carried, and as what. */
export function submissionOf(brief: Brief, snapshot: Snapshot, by: Person, role: Role): Submission {
  const carried = new Set([...brief.items, ...brief.constraints].flatMap(({ marks }) => marks))
  return {
    brief: brief.id,
    revision: brief.revision,
    marks: snapshot.threads
      .filter(({ id }) => carried.has(id))
      .map((thread) => [thread.id, digestOf(thread)]),
    items: brief.items.length,
    by,
    approved: role === 'owner',
    createdAt: Date.now(),
  }
}
