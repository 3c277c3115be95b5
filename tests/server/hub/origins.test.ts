import { expect, it } from 'vitest'
import { hostRoom } from '../../support/hosted.ts'
import { ask } from '../../support/visitor.ts'

// Every request goes to the test's own hub on loopback. The names are only ever header values.
const PUBLIC_URL = 'https://review.example.com'

async function answersTo(headers: Record<string, string>, options = { publicUrl: PUBLIC_URL }) {
  const { as, port } = await hostRoom(options)
  const upgrade = (doc) =>
    as('owner')
      .connect(doc, headers)
      .then(
        (line) => line.roundTrip(),
        ({ message }) => message,
      )
  return {
    hub: (await ask(port, '/api/hub', { headers })).status,
    room: (await as('owner').ask('GET', '', undefined, headers)).status,
    sockets: [await upgrade('review'), await upgrade('ledger')],
  }
}

const ANSWERED = { hub: 200, room: 200, sockets: ['synced', 'synced'] }
const REFUSED = { hub: 403, room: 403, sockets: Array(2).fill('Unexpected server response: 403') }

it.each([
  ['a program, which sends no Origin', {}],
  ['its page on localhost', { host: 'localhost:9000', origin: 'http://localhost:9000' }],
  ['its page on an IPv4 address', { host: '192.0.2.7:9000', origin: 'http://192.0.2.7:9000' }],
  ['its page on an IPv6 address', { host: '[::1]:9000', origin: 'http://[::1]:9000' }],
  ['its page behind a proxy that keeps Host', { host: 'Review.Example.com', origin: PUBLIC_URL }],
  ['its page behind a proxy that rewrites Host', { origin: PUBLIC_URL }],
])('answers %s', async (_, headers) => {
  expect(await answersTo(headers)).toEqual(ANSWERED)
})

it.each([
  ['a name that was pointed at this machine', { host: 'other.example', origin: 'http://other.example' }],
  ['a name that only starts like its own', { host: 'localhost.example' }],
  ['a name that only starts like an address', { host: '127.0.0.1.example' }],
  ["another site's page", { origin: 'https://other.example' }],
  ['a page on another port', { host: 'localhost:9000', origin: 'http://localhost:9001' }],
  ['a sandboxed page or a file', { origin: 'null' }],
])('refuses %s, even with a good secret', async (_, headers) => {
  expect(await answersTo(headers)).toEqual(REFUSED)
})

it('answers to a public name only when it was given one, and says so', async () => {
  const headers = { host: 'review.example.com' }
  expect(await answersTo(headers, {})).toEqual(REFUSED)
  const { json } = await ask((await hostRoom()).port, '/', { headers })
  expect(json.error.next).toContain('--public-url')
})

it('grants no other page a preflight', async () => {
  const headers = { origin: 'https://other.example', 'access-control-request-method': 'DELETE' }
  const answer = await (await hostRoom()).as('owner').ask('OPTIONS', '', undefined, headers)
  expect(answer.status).toBe(403)
  expect(answer.headers).not.toHaveProperty('access-control-allow-origin')
})
