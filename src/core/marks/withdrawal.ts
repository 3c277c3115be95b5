import * as z from 'zod'
import { Hash } from '../hash.ts'
import { Id } from '../id.ts'
import { Person } from './person.ts'
import type { RecordType, Stored } from './records.ts'

export const WithdrawalReason = z.enum(['removed', 'discarded', 'resolved'])
export type WithdrawalReason = z.infer<typeof WithdrawalReason>

const WithdrawalFields = z.object({
  mark: Id,
  /** The mark as `by` saw it. It is withdrawn only while it still has this digest. */
  digest: Hash,
  reason: WithdrawalReason,
  by: Person,
  createdAt: z.number(),
  undone: z.boolean(),
})
export type WithdrawalFields = z.infer<typeof WithdrawalFields>
export type Withdrawal = Stored<WithdrawalFields>

export const WITHDRAWALS: RecordType<WithdrawalFields> = {
  root: 'withdrawals',
  version: 1,
  fields: WithdrawalFields,
  sharedTexts: [],
  marksOf: (withdrawal) => [withdrawal.mark],
}
