import { wrap } from 'comlink'
import { afterAll, expect, it, vi } from 'vitest'
import { tokensIn } from '../../src/canvas/worker/colours.ts'
import type { Jobs } from '../../src/canvas/worker/worker.ts'

// The worker's own module, with one end of a real channel as its global scope.
const { port1: inside, port2: outside } = new MessageChannel()
vi.stubGlobal('addEventListener', inside.addEventListener.bind(inside))
vi.stubGlobal('postMessage', inside.postMessage.bind(inside))
await import('../../src/canvas/worker/worker.ts')
const jobs = wrap<Jobs>(outside)
afterAll(() => inside.close())

it('colours a text by the grammar of its path, for any stretch of it', async () => {
  const text = '/* one\ntwo */ const a = "b"\n'
  const tokens = await jobs.tokenize({ path: 'src/a.ts' }, text)
  const second = [...tokensIn(tokens, 7, text.length)].map(
    ([from, to, colour]) => `${colour} ${text.slice(from, to)}`,
  )
  expect(second).toEqual(['comment two */', 'keyword const', 'string "b"'])
  expect(await jobs.tokenize({ path: 'notes.unknown' }, text)).toBeUndefined()
})

it('renders a changed document with its code coloured, and each piece still at its source', async () => {
  const [old, fresh] = ['- item\n\n  ```py\n  return 1\n  ```\n', '- item\n\n  ```py\n  return 2\n  ```\n']
  const [list] = await jobs.renderProse({ old, new: fresh })
  const { spans } = list.blocks[0].blocks[1]
  expect(spans.map(({ text, token, change }) => [text, token, change])).toEqual([
    ['return', 'keyword', undefined],
    [' ', undefined, undefined],
    ['1', undefined, 'removed'],
    ['2', 'literal', 'added'],
  ])
  for (const { side, from, to, text } of spans) expect({ old, new: fresh }[side].slice(from, to)).toBe(text)
})
