import type { Route } from '@playwright/test'
import { expect, test } from './fixtures.ts'

test('a slow second tab that shows the same draft takes no keystroke from it', async ({ ada, people }) => {
  const other = await people.newTab(ada)
  await other.open(ada.page.url())
  await ada.selectLines('docs/coupons.md', 3)
  await ada.press('c')
  await expect(other.composer).toBeVisible()
  const session = await other.page.context().newCDPSession(other.page)
  await session.send('Emulation.setCPUThrottlingRate', { rate: 6 })
  const words = 'The quick brown fox jumps over the lazy dog'
  await ada.type('Comment', words)
  for (const tab of [other, ada]) await expect(tab.composer.locator('.cm-line')).toHaveText([words])
  await expect(ada.page.getByText('1 draft on this device')).toBeVisible()
})

test('typing goes on through a change of layout', async ({ ada }) => {
  await ada.press('Shift+V')
  await ada.selectLines('src/cart.ts', 13)
  await ada.press('c')
  await ada.type('Comment', 'hello ')
  await ada.page.setViewportSize({ width: 640, height: 900 })
  await expect(ada.page.locator('.half-old')).toHaveCount(0)
  await ada.type('Comment', 'very good')
  await expect(ada.composer.locator('.cm-line')).toHaveText(['hello very good'])
})

test('an edit that was left open does not take the keyboard when it is drawn again', async ({ ada }) => {
  await ada.comment('docs/coupons.md', 3, 'Edit me')
  await ada.button('Edit', ada.card('Edit me')).click()
  await ada.line('docs/coupons.md', '# Coupons').click()
  await ada.press('z', 'z')
  await expect(ada.card('Edit me').getByRole('textbox')).toBeVisible()
  await expect(ada.file('docs/coupons.md').getByRole('textbox', { name: /^Text of/ })).toBeFocused()
})

test('a replacement that was turned off is still there when it is turned on again', async ({ ada }) => {
  await ada.selectLines('docs/coupons.md', 1)
  await ada.press('s')
  await ada.type('Replacement', ' and codes')
  await ada.button('Words only').click()
  await ada.button('Replace text').click()
  await expect(ada.composer).toContainText('# Coupons and codes')
})

test('a reply that is being edited stays when someone removes its mark', async ({ ada, bo }) => {
  await ada.comment('docs/coupons.md', 3, 'Doomed.')
  await bo.reply('Doomed.', 'Mine')
  await expect(ada.card('Mine')).toBeVisible()
  await bo.button('Edit reply').click()
  await ada.button('Remove', ada.card('Doomed.')).click()
  await expect(bo.pendingCount).toHaveText('0 pending')
  await bo.type('Reply', ' still')
  await expect(ada.card('Mine still')).toBeVisible()
})

test('words that were posted but could be stored nowhere come back as a draft', async ({
  bo,
  network,
  people,
  served,
}) => {
  await bo.introduce()
  await bo.isSavedOnHub()
  await bo.hasWholeRoom()
  await bo.selectLines('docs/coupons.md', 3)
  await bo.press('c')
  await bo.type('Comment', 'Precious.')
  network.cut()
  // A deletion that waits for this connection closes the page's own, and keeps it from opening another.
  await bo.page.evaluate(async (name) => {
    const held = indexedDB.open(name)
    await new Promise((onsuccess) => Object.assign(held, { onsuccess }))
    Object.assign(window, { held: held.result })
    await new Promise((onblocked) => Object.assign(indexedDB.deleteDatabase(name), { onblocked }))
  }, `stet:${served.room}:review`)
  await bo.press('ControlOrMeta+Enter')
  await expect(bo.saveState).toHaveText('Not saved')

  const [next, address] = [await people.newTab(bo), bo.page.url()]
  await bo.flush()
  await bo.page.close()
  network.mend()
  await next.open(address)
  await expect(next.composer).toContainText('Precious.')
})

test('a Submit that is on its way offers no Cancel, is announced, and cannot be undone', async ({ ada }) => {
  await ada.comment('docs/coupons.md', 3, 'Sent.')
  const held = new Promise<Route>((hold) => void ada.page.route('**/submissions', hold))
  await ada.openSubmit()
  await ada.button('Submit 1 item').click()
  const request = await held
  await ada.press('Escape')
  await expect(ada.banner).toHaveText('Your Submit is on its way.')
  await request.continue()
  await expect(ada.toast).toContainText('Brief 1 is recorded.')
  await expect(ada.button('Undo')).toBeDisabled()
})
