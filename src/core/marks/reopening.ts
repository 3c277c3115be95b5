import * as z from 'zod'
import { Id } from '../id.ts'
import { Person } from './person.ts'
import type { RecordType } from './records.ts'

/** Asks for a resolved or submitted mark once more. It is part of the digest, which makes the mark pending. */
const ReopeningFields = z.object({ mark: Id, by: Person, createdAt: z.number(), undone: z.boolean() })
export type ReopeningFields = z.infer<typeof ReopeningFields>

export const REOPENINGS: RecordType<ReopeningFields> = {
  root: 'reopenings',
  version: 1,
  fields: ReopeningFields,
  sharedTexts: [],
  marksOf: (reopening) => [reopening.mark],
}
