import { describe, expect, it } from 'vitest'
import { renderMarkdown } from '../../../src/core/brief/markdown.ts'
import { createRepository } from '../../support/repository.ts'
import { openTestRoom } from '../../support/room.ts'

const finder = (noun: string) => `  ${noun} find${noun}(String id) {
    for (${noun} each : all${noun}s) {
      if (each.id.equals(id)) return each;
    }
    return null;
  }
`
const TOTAL = `  int total(Order order) {
    int net = order.price * order.quantity;
    return net + taxOn(net, order.region);
  }
`
const classOf = (...members: string[]) => `class Shop {\n${members.join('\n')}}\n`
const BASE = classOf(finder('User'), finder('Order'))
const SHOP = classOf(finder('User'), finder('Order'), TOTAL)
const NET = { lines: [17, 17], quote: '    int net = order.price * order.quantity;' }

/** A room whose change adds `total` to a class, with one mark, by default on `int net`. */
async function markedShop(request = {}) {
  const repository = createRepository()
  repository.write('Shop.java', BASE)
  repository.write('Till.java', 'class Till {\n}\n')
  repository.commit('Start')
  repository.write('Shop.java', SHOP)
  repository.write('NOTES.md', '# Notes\n\nTotals include tax.\n')
  const room = await openTestRoom(repository)
  await room.mark({ file: 'Shop.java', lines: NET.lines, ...request })
  return {
    repository,
    /** Makes the next revision, and submits. The hub compiles the brief again, and must come to the same bytes. */
    async next(files: Record<string, string | null> = {}) {
      for (const [path, text] of Object.entries(files)) {
        if (text === null) repository.remove(path)
        else repository.write(path, text)
      }
      await room.refresh()
      const brief = await room.submit()
      return { ...brief.items[0], markdown: renderMarkdown(brief) }
    },
  }
}

describe('a mark, in the brief of the next revision,', () => {
  it('follows its text past five inserted lines', async () => {
    const item = await (await markedShop()).next({ 'Shop.java': '// Licence\n'.repeat(5) + SHOP })
    expect(item).toMatchObject({ placement: 'exact', lines: [22, 22], quote: NET.quote })
    expect(item).not.toHaveProperty('present')
    expect(item.markdown).toContain('`Shop.java`, line 22')
  })

  it.each([
    ['has text appended', `${NET.quote} // before tax`],
    ['is indented anew', `\t\t${NET.quote.trim()}`],
  ])('stays on a line that %s, and quotes it as it was and as it is', async (_, present) => {
    const item = await (await markedShop()).next({ 'Shop.java': SHOP.replace(NET.quote, present) })
    expect(item).toMatchObject({ placement: 'edited', ...NET, present })
    expect(item.markdown).toContain(`when it was marked:\n\n\`\`\`\n${NET.quote}\n\`\`\``)
    expect(item.markdown).toContain(`what it is now:\n\n\`\`\`\n${present}\n\`\`\``)
  })

  it('moves with its function, up the file or to another', async () => {
    const up = { 'Shop.java': classOf(TOTAL, finder('User'), finder('Order')) }
    expect(await (await markedShop()).next(up)).toMatchObject({ placement: 'exact', lines: [3, 3] })
    // Shop.java is then as in the base, so it is no part of the change any more.
    const away = { 'Shop.java': BASE, 'Till.java': `class Till {\n${TOTAL}}\n` }
    expect(await (await markedShop()).next(away)).toMatchObject({ file: 'Till.java', lines: [3, 3] })
  })

  it.each([
    ['new', NET.lines],
    ['old', [6, 6]],
  ])('follows its file to a new name, on the %s side', async (side, lines) => {
    const shop = await markedShop({ side, lines })
    expect(await shop.next({ 'Shop.java': null, 'Store.java': SHOP })).toMatchObject({
      placement: 'exact',
      file: 'Store.java',
      oldFile: 'Shop.java',
      side,
      lines,
    })
  })

  it('follows a whole file that the change added and then renamed', async () => {
    const shop = await markedShop({ file: 'NOTES.md', lines: undefined })
    const renamed = { 'NOTES.md': null, 'docs/notes.md': '# Notes\n\nTotals include tax.\n' }
    expect(await shop.next(renamed)).toMatchObject({
      placement: 'exact',
      scope: 'file',
      file: 'docs/notes.md',
    })
  })

  it('stays on the old side when the base moves', async () => {
    const shop = await markedShop({ side: 'old', lines: [6, 6] })
    shop.repository.write('Shop.java', `package shop;\n\n${BASE}`)
    shop.repository.commit('Name the package')
    expect(await shop.next({ 'Shop.java': `package shop;\n\n${SHOP}` })).toMatchObject({
      side: 'old',
      lines: [8, 8],
    })
  })

  it('is lost when its file leaves the change', async () => {
    expect(await (await markedShop()).next({ 'Shop.java': BASE })).toMatchObject({
      placement: 'lost',
      lines: null,
    })
  })

  const without = (noun: string) => finder(noun).replace('    return null;\n', '')
  it.each([
    ['alone, before its twin', 6, [without('User'), finder('Order')]],
    ['alone, after its twin', 13, [finder('User'), without('Order')]],
    ['with its function, before its twin', 6, [finder('Order')]],
    ['with its function, after its twin', 13, [finder('User')]],
    ['while a twin is added', 6, [without('User'), finder('Order'), finder('Coupon')]],
    ['while a twin is added next to it', 6, [without('User'), finder('Coupon'), finder('Order')]],
    ['with its function, while a twin is added', 6, [finder('Order'), finder('Coupon')]],
  ])('is lost, with its quote, when its `return null;` is deleted %s', async (_, line, members) => {
    const shop = await markedShop({ lines: [line, line] })
    const item = await shop.next({ 'Shop.java': classOf(...members, TOTAL) })
    expect(item).toMatchObject({
      placement: 'lost',
      file: 'Shop.java',
      lines: null,
      quote: '    return null;',
    })
    expect(item.markdown).toContain('has no line number:\n\n```\n    return null;\n```')
  })

  it('counts its columns in the line as it is now', async () => {
    const shop = await markedShop({ columns: [20, 25], replace: 'cost' })
    const context = '    final long net = order.price * order.quantity;'
    const item = await shop.next({ 'Shop.java': SHOP.replace(NET.quote, context) })
    expect(item).toMatchObject({ placement: 'exact', quote: 'price', columns: [27, 32], context })
    expect(item.markdown).toContain('Replace the marked text with exactly this')
  })

  it.each([
    ['edited', 'cost', 'order.listPrice', 'keep the later edits'],
    ['edited', '', 'order.listPrice', 'was to remove'],
    ['lost', 'cost', 'order', 'Otherwise decline'],
  ])(
    'does not ask for a replacement word for word once it is %s',
    async (placement, replace, text, advice) => {
      const shop = await markedShop({ columns: [20, 25], replace })
      const item = await shop.next({ 'Shop.java': SHOP.replace('order.price', text) })
      expect(item).toMatchObject({ placement, quote: 'price', replacement: replace })
      expect(item.markdown).toContain(advice)
      expect(item.markdown).not.toMatch(/exactly this|Remove exactly/)
    },
  )
})
