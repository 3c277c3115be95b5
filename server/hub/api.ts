import { type Context, Hono } from 'hono'
import { bodyLimit } from 'hono/body-limit'
import { createMiddleware } from 'hono/factory'
import type { MiddlewareHandler } from 'hono/types'
import type * as z from 'zod'
import { describeIssue, StetError } from '../../src/core/errors.ts'
import { LIMITS } from '../../src/core/limits.ts'
import { SubmitRequest } from '../../src/core/room/protocol.ts'
import type { Role } from '../../src/core/room/role.ts'
import type { Home } from '../rooms/home.ts'
import { submit } from '../rooms/submit.ts'
import { accessOf, admit, type Visit } from './access.ts'

interface Admitted {
  Variables: { visit: Visit }
}

const limitBody = bodyLimit({
  maxSize: LIMITS.bytesPerMessage,
  onError: () => {
    throw new StetError(
      `The request is over ${LIMITS.bytesPerMessage / 2 ** 20} MB.`,
      'Send less at once.',
      'limit',
    )
  },
})

async function readBody<T>(context: Context, schema: z.ZodType<T>): Promise<T> {
  const next = 'Reload the app and try again.'
  const json: unknown = await context.req.json().catch(() => {
    throw new StetError('The request is not JSON.', next)
  })
  const parsed = schema.safeParse(json)
  if (!parsed.success) throw new StetError(`The request is malformed (${describeIssue(parsed.error)}).`, next)
  return parsed.data
}

/** The routes under `/api/rooms`. Each names the least role that may use it. */
export function roomRoutes(home: Home, sharedOrigin: string): Hono<Admitted> {
  const needs = (role: Role): MiddlewareHandler<Admitted> =>
    createMiddleware<Admitted>(async (context, next) => {
      const secret = context.req.header('authorization')?.replace(/^Bearer /i, '') ?? ''
      context.set('visit', await admit(home, context.req.param('room') ?? '', secret, role))
      await next()
    })

  return new Hono<Admitted>()
    .get('/:room', needs('viewer'), (context) =>
      context.json(accessOf(home, context.var.visit, sharedOrigin)),
    )
    .get('/:room/blobs/:id', needs('viewer'), async (context) => {
      const bytes = await home.store.blob(context.var.visit.room.id, context.req.param('id'))
      if (!bytes) throw new StetError('The room has no such content.', 'Reload the room.', 'missing')
      return context.body(new Uint8Array(bytes), 200, { 'content-type': 'application/octet-stream' })
    })
    .post('/:room/submissions', needs('reviewer'), limitBody, async (context) => {
      const { room, role } = context.var.visit
      return context.json(await submit(home.store, room.id, await readBody(context, SubmitRequest), role))
    })
}
