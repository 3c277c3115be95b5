import * as z from 'zod'
import { Hash, hashJson } from '../hash.ts'
import { Id } from '../id.ts'
import { byKeys } from '../order.ts'
import { Text } from '../text.ts'
import { Person } from './person.ts'
import type { RecordType, Stored } from './records.ts'

const ReplyFields = z.object({
  mark: Id,
  author: Person,
  createdAt: z.number(),
  /** One more than the last reply that its author saw. It keeps an answer after its question whatever the clocks say. */
  turn: z.number(),
  body: Text,
  /** The digest that its remover saw. An edit made meanwhile brings the reply back. */
  removedAs: Hash.nullable(),
})
export type ReplyFields = z.infer<typeof ReplyFields>
export type Reply = Stored<ReplyFields>

export const REPLIES: RecordType<ReplyFields> = {
  root: 'replies',
  version: 1,
  fields: ReplyFields,
  sharedTexts: ['body'],
  marksOf: (reply) => [reply.mark],
}

export function replyDigest({ body }: Reply): Hash {
  return hashJson({ body })
}

export function isStanding(reply: Reply): boolean {
  return reply.removedAs === null || reply.removedAs !== replyDigest(reply)
}

export const compareReplies = byKeys<Reply>(
  (reply) => reply.turn,
  (reply) => reply.id,
)
