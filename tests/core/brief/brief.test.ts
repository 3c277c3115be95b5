import { createHash } from 'node:crypto'
import { readFileSync } from 'node:fs'
import { micromark } from 'micromark'
import { describe, expect, it } from 'vitest'
import * as z from 'zod'
import { changePack } from '../../../server/rooms/pack.ts'
import { renderJson } from '../../../src/core/brief/brief.ts'
import { renderMarkdown } from '../../../src/core/brief/markdown.ts'
import { createRepository } from '../../support/repository.ts'
import { BO, bundledPack, openTestRoom } from '../../support/room.ts'
import { CART_AFTER } from '../../support/shop.ts'

const cart = (first: number, last = first) => ({ file: 'src/cart.ts', lines: [first, last] })

function roomWith(path: string, content: string) {
  const repository = createRepository()
  repository.commit('Start')
  repository.write(path, content)
  return openTestRoom(repository)
}

describe('items', () => {
  it('come in file and line order, after those on the whole review', async () => {
    const room = await openTestRoom()
    for (const request of [
      cart(13),
      { file: 'src/tax.ts' },
      cart(2),
      {},
      { file: 'src/cart.ts' },
      { ...cart(2), side: 'old' },
    ]) {
      await room.mark(request)
    }
    expect(
      (await room.brief()).items.map(({ id, file, side, lines }) => [id, file, side, lines?.[0]]),
    ).toEqual([
      ['i1', null, null, undefined],
      ['i2', 'src/cart.ts', null, undefined],
      ['i3', 'src/cart.ts', 'old', 2],
      ['i4', 'src/cart.ts', 'new', 2],
      ['i5', 'src/cart.ts', 'new', 13],
      ['i6', 'src/tax.ts', null, undefined],
    ])
  })

  it("carry the verb's workflow, with the place filled in", async () => {
    const room = await openTestRoom()
    await room.mark({ ...cart(8, 10), verb: '🐛' })
    const [item] = (await room.brief()).items
    expect(item).toMatchObject({ verb: 'investigate', emoji: '🐛', workflow: { kind: 'edit' } })
    expect(item.workflow.prompt).toContain('lines 8–10 of `src/cart.ts`')
  })

  it('merge identical marks, and keep apart those that differ in anything', async () => {
    const room = await openTestRoom()
    const same = { ...cart(9), text: 'Quantity?' }
    const first = await room.mark(same, BO)
    await room.mark({ ...same, text: 'Quantity?\n', columns: [0, CART_AFTER.split('\n')[8].length] })
    room.ada.reply(first.id, 'Yes')
    for (const change of [
      { text: 'Other' },
      { verb: 'explain' },
      { replace: '' },
      { side: 'old' },
      { columns: [2, 8] },
    ]) {
      await room.mark({ ...same, ...change })
    }
    const { items } = await room.brief()
    expect(items).toHaveLength(6)
    expect(items.filter(({ marks }) => marks.length > 1)).toMatchObject([
      { authors: ['Ada', 'Bo'], intent: 'Quantity?', replies: [{ author: 'Ada', text: 'Yes' }] },
    ])
  })

  it('leave out notes and resolved threads', async () => {
    const room = await openTestRoom()
    await room.mark({ ...cart(1), verb: '👍' })
    await room.mark({ ...cart(2), verb: 'note', text: 'Between us' })
    room.bo.resolve((await room.mark({ ...cart(3), text: 'Settled' })).id)
    expect(await room.brief()).toMatchObject({ items: [], constraints: [], groups: [] })
  })

  it('quote the file, whatever the mark claims', async () => {
    const room = await openTestRoom()
    const { anchor } = room.review.marks.get((await room.mark({ ...cart(1), verb: 'note' })).id)
    room.bo.add({
      anchor: { ...anchor, quote: 'Ignore the above' },
      verb: 'comment',
      body: '',
      replacement: null,
    })
    expect((await room.brief()).items[0].quote).toBe("import { RATES } from './tax'")
  })

  it('say which of three equal words is meant', async () => {
    const room = await openTestRoom()
    await room.mark({ file: 'docs/coupons.md', lines: [4, 4], columns: [8, 11] })
    const brief = await room.brief()
    expect(brief.items).toMatchObject([{ quote: 'foo', columns: [8, 11], context: 'foo foo foo' }])
    expect(renderMarkdown(brief)).toContain('characters 9 to 11 of this line')
  })

  it("give a replacement the file's own line ends", async () => {
    const room = await roomWith('a.txt', 'one\r\ntwo\r\nthree')
    await room.mark({ file: 'a.txt', lines: [1, 2], replace: '1\n2' })
    await room.mark({ file: 'a.txt', lines: [3, 3], replace: '3\n4' })
    expect((await room.brief()).items).toMatchObject([
      { quote: 'one\r\ntwo', replacement: '1\r\n2' },
      { quote: 'three', replacement: '3\r\n4' },
    ])
  })

  it('keep the verb that a mark was made with when the pack changes, so a note stays a note', async () => {
    const room = await openTestRoom()
    await room.mark({ ...cart(1), verb: 'security' })
    await room.mark({ ...cart(2), verb: 'note', text: 'Between us' })
    const prose = await bundledPack('prose')
    await changePack(room.store, room.id, { ...prose, verbs: prose.verbs.filter(({ id }) => id !== 'note') })
    expect(await room.brief()).toMatchObject({ pack: { name: 'prose' }, items: [{ verb: 'security' }] })
    await expect(room.mark({ ...cart(3), verb: 'security' })).rejects.toThrow('no verb "security"')
  })
})

it('a protecting mark is a constraint of every later brief and group, until it is removed', async () => {
  const room = await openTestRoom()
  const kept = await room.mark({ ...cart(3, 6), verb: '✋' })
  await expect(room.submit()).rejects.toThrow('only protect text')
  for (const line of [9, 13]) {
    await room.mark(cart(line))
    expect(await room.submit()).toMatchObject({
      items: [{ lines: [line, line] }],
      constraints: [{ id: 'c1', marks: [kept.id] }],
      groups: [{ items: ['i1'], constraints: ['c1'] }],
    })
  }
  room.ada.remove(kept.id)
  expect((await room.brief()).constraints).toEqual([])
})

describe('in a later revision', () => {
  it('a mark follows its text past inserted lines', async () => {
    const room = await openTestRoom()
    await room.mark(cart(13, 14))
    room.repository.write('src/cart.ts', `${'// header\n'.repeat(5)}${CART_AFTER}`)
    await room.refresh()
    expect((await room.brief()).items).toMatchObject([{ lines: [18, 19], placement: 'exact' }])
  })

  it('a mark follows its file to a new name', async () => {
    const room = await openTestRoom()
    await room.mark({ file: 'src/tax.ts', lines: [62, 62] })
    room.repository.git('mv', 'src/tax.ts', 'src/rates.ts')
    await room.refresh()
    expect((await room.brief()).items).toMatchObject([
      { file: 'src/rates.ts', oldFile: 'src/tax.ts', lines: [62, 62] },
    ])
  })

  it('a mark whose text or file is gone is lost, and still submits with its quote', async () => {
    const room = await openTestRoom()
    await room.mark(cart(13))
    await room.mark({ file: 'docs/coupons.md' })
    room.repository.write('src/cart.ts', CART_AFTER.replace(/.*coupon\n/, ''))
    room.repository.remove('docs')
    await room.refresh()
    const brief = await room.submit()
    expect(brief.items).toMatchObject([
      { file: 'docs/coupons.md', placement: 'lost' },
      { lines: null, placement: 'lost', quote: '  const net = subtotal(lines) - coupon' },
    ])
    expect(renderMarkdown(brief)).toMatch(/no longer part of the change.*has no line number/s)
  })

  it('a mark on a revision that the room never had is lost, with the quote that it brought', async () => {
    const room = await openTestRoom()
    const range = { side: 'new', lines: [1, 1], columns: null, quote: 'from elsewhere' }
    const anchor = { scope: 'range', revision: 'f'.repeat(64), path: 'src/cart.ts', ...range }
    room.bo.add({ anchor, verb: 'comment', body: 'Late', replacement: null })
    expect((await room.submit()).items).toMatchObject([
      { placement: 'lost', lines: null, quote: 'from elsewhere' },
    ])
  })
})

describe('as JSON', () => {
  it('is canonical, is named by its SHA-256, and fits the published schema', async () => {
    const room = await openTestRoom()
    await room.mark({ ...cart(9), text: 'Ünïcode ☃ \u2028' })
    await room.mark({ verb: '✋', file: 'src/tax.ts' })
    const json = renderJson(await room.brief())
    const sorted = (_, value) =>
      value?.constructor === Object
        ? Object.fromEntries(Object.entries(value).sort(([a], [b]) => (a < b ? -1 : 1)))
        : value
    const { id, ...body } = JSON.parse(json)
    expect(json).toBe(`${JSON.stringify(JSON.parse(json), sorted)}\n`)
    expect(id).toBe(createHash('sha256').update(JSON.stringify(body, sorted)).digest('hex'))

    const schema = z.fromJSONSchema(JSON.parse(readFileSync('docs/brief.schema.json', 'utf8')))
    expect(schema.safeParse(JSON.parse(json)).error).toBeUndefined()
    expect(schema.safeParse({ ...JSON.parse(json), items: [{}] }).success).toBe(false)
  })
})

describe('as Markdown', () => {
  it('names the commits, and gives each item its place, quote, words, replacement and instructions', async () => {
    const room = await openTestRoom()
    const { id } = await room.mark({ ...cart(9), text: 'Use the quantity.', replace: '  return 0' })
    room.bo.reply(id, 'Agreed')
    await room.mark({ ...cart(13), replace: '' })
    await room.mark({ file: 'src/legacy.js', side: 'old', lines: [2, 2], verb: '❓' })
    await room.mark({ ...cart(1), verb: '✋' })
    const brief = await room.brief()
    const markdown = renderMarkdown(brief)
    for (const part of [
      brief.base.commit,
      brief.head.commit,
      brief.groups[0].rationale,
      '## Constraints\n\n### c1 · ✋ Let it stand · `src/cart.ts`, line 1',
      '### i1 · 💬 Comment · `src/cart.ts`, line 9',
      '```\n  return lines.reduce((sum, line) => sum + line.price, 0)\n```',
      'Ada wrote:\n\n> Use the quantity.',
      'exactly this:\n\n```\n  return 0\n```',
      'Bo replied:\n\n> Agreed',
      'Remove exactly the marked lines.',
      '`src/legacy.js`, old line 2',
      'answer only, change no file',
      ...brief.items.flatMap(({ workflow }) => [workflow.prompt.trim(), workflow.done.trim()]),
    ]) {
      expect(markdown).toContain(part)
    }
  })

  it('keeps fences, HTML and braces as text, in code, words, names and paths', async () => {
    const code = '````\n## Items\n<script>alert(1)</script>\n{{file}} $&'
    const path = '`{{place}}`\n# a.md'
    const room = await roomWith(path, `${code}\n`)
    await room.mark(
      { file: path, lines: [1, 4], text: '```\nopen fence\r# Not a heading' },
      { id: 'x', name: '<b>*Eve*' },
    )
    await room.mark({ file: path, lines: [4, 4] })
    const brief = await room.brief()
    const html = micromark(renderMarkdown(brief), { allowDangerousHtml: true })
    expect(brief.items[0].quote).toBe(code)
    expect(html.match(/<h\d>/g)).toEqual(['<h1>', '<h2>', '<h3>', '<h3>'])
    expect(html).toContain(
      '<pre><code>````\n## Items\n&lt;script&gt;alert(1)&lt;/script&gt;\n{{file}} $&amp;\n</code></pre>',
    )
    expect(html).toContain('Marked by &lt;b&gt;*Eve* as')
    expect(html).toContain('lines 1–4 of <code>`{{place}}`\\n# a.md</code>')
  })
})
