import { appendFileSync, cpSync, symlinkSync } from 'node:fs'
import { dirname, join } from 'node:path'
import { ROOT, STET_BIN } from '../support/build.ts'
import { expect, temporaryDirectory, test } from './fixtures.ts'

test.use({ serviceWorkers: 'allow' })

test('a whole room works with the hub down, across a browser restart, and all syncs later', async ({
  people,
  shop,
  stet,
}) => {
  for (let index = 0; index < 600; index++) shop.write(`zoo/animal-${index}.py`, `legs = ${index}\n`)
  const served = await stet.open()
  const folder = temporaryDirectory()
  let ada = await people.join('Ada', { folder })
  await ada.open(served.links.owner)
  await ada.isReadyForOffline()
  await served.stop()
  await people.quit(ada)

  ada = await people.join('Ada', { folder })
  await ada.open(served.links.owner.replace(/#.*/, ''))
  await expect(ada.saveState).toHaveText('Offline · Saved on the hub')
  await ada.comment('src/cart.ts', 9, 'A comment.')
  await ada.reply('A comment.', 'A reply.')
  await ada.selectLines('src/cart.ts', 13)
  await ada.press('s')
  await ada.type('Replacement', ';')
  await ada.button('Add mark').click()
  await ada.page.locator('.file-scroll').evaluate((scroller) => scroller.scrollTo(0, scroller.scrollHeight))
  await expect(ada.line('zoo/animal-99.py', 'legs = 99').locator('.token-literal')).toBeVisible()
  await ada.lineNumber('zoo/animal-99.py', 1).click()
  await ada.applyVerb('Rename')
  await expect(ada.saveState).toHaveText('Offline · Saved on this device')
  await ada.openSubmit()
  const brief = await ada.downloadBrief('Markdown')
  await ada.press('Escape')

  await stet.reopen(served)
  await ada.isSavedOnHub()
  expect(brief).toMatch(/A reply\..*coupon;.*legs = 99/s)
  expect(await stet.text(['brief'])).toBe(brief)
})

test('a copy of the app that failed starts again when the hub is back', async ({
  people,
  served,
  network,
}) => {
  const bo = await people.join('Bo')
  await bo.page.context().route('**/icon.png*', (route) => route.abort())
  await bo.open(network.link(served.links.reviewer))
  await expect(bo.page.locator('.copy-progress')).toHaveText('Copying for offline use · 99%')
  network.cut()
  await expect(bo.page.locator('.copy-progress')).toHaveText('99% is on this device')
  await bo.page.context().unrouteAll()
  network.mend()
  await bo.isReadyForOffline()
})

test('the copy shows its progress, says what is missing without the hub, and then goes on', async ({
  people,
  shop,
  stet,
}) => {
  for (let index = 0; index < 600; index++) shop.write(`zoo/animal-${index}.py`, `legs = ${index}\n`)
  const served = await stet.open()
  const ada = await people.join('Ada', { serviceWorkers: 'block' })
  let batches = 0
  await ada.page.route('**/blobs', (route) => (batches++ === 0 ? route.continue() : route.abort()))
  await ada.open(served.links.owner)
  await expect(ada.page.locator('.copy-progress')).toHaveText(/^4\d% is on this device/)
  await ada.page.unrouteAll()
  await expect(ada.saveState).toHaveAttribute('data-copy', 'complete')
  await expect(ada.page.getByRole('progressbar', { name: 'Offline copy' })).toHaveCount(0)
})

test('Submit while offline is queued, outlasts a reload, can be cancelled, and goes out by itself', async ({
  bo,
  network,
  stet,
}) => {
  await bo.isReadyForOffline()
  network.cut()
  await bo.comment('src/cart.ts', 9, 'Offline words.')
  const queue = async () => {
    await bo.openSubmit()
    await bo.button('Submit when online').click()
    await expect(bo.banner).toContainText('Your Submit is queued')
  }
  await queue()
  await bo.reload()
  await bo.button('Cancel Submit').click()
  network.mend()
  await bo.isSavedOnHub()
  expect(await stet.json('rooms')).toMatchObject({ rooms: [{ pending: 1, submissions: 0 }] })

  network.cut()
  await queue()
  network.mend()
  await expect(bo.pendingCount).toHaveText('0 pending')
  await expect(bo.banner).toHaveCount(0)
  expect(await stet.json('rooms')).toMatchObject({ rooms: [{ pending: 0, submissions: 1 }] })
})

test('a queued Submit that someone else beat is refused, with a notice that lasts', async ({
  ada,
  bo,
  network,
}) => {
  await bo.isReadyForOffline()
  network.cut()
  await bo.comment('src/cart.ts', 9, 'From Bo.')
  await bo.openSubmit()
  await bo.button('Submit when online').click()
  await ada.comment('src/cart.ts', 13, 'From Ada.')
  await ada.submit()

  network.mend()
  await expect(bo.banner).toContainText('Your Submit was not recorded. Ada submitted first.')
  await bo.reload()
  await bo.button('Look again').click()
  await bo.button('Submit 1 item').click()
  await expect(bo.dialog).toContainText('Brief 2 is recorded')
  await expect(bo.banner).toHaveCount(0)
})

test('a removed mark stays removed when an old replica reconnects', async ({ ada, bo, network, stet }) => {
  await ada.comment('docs/coupons.md', 3, 'Short-lived.')
  await expect(bo.card('Short-lived.')).toBeVisible()
  network.cut()
  await ada.button('Remove', ada.card('Short-lived.')).click()
  await ada.isSavedOnHub()
  network.mend()
  await expect(bo.card('Short-lived.')).toHaveCount(0)
  await bo.isSavedOnHub()
  expect(await stet.marks()).toMatchObject([{ state: 'withdrawn' }])
})

test('tabs of one browser agree without the hub, and one passes on what a closed one made', async ({
  bo,
  network,
  people,
  stet,
}) => {
  await bo.isReadyForOffline()
  network.cut()
  await bo.comment('docs/coupons.md', 1, 'From the first tab.')
  const second = await people.newTab(bo)
  await second.open(bo.page.url())
  await second.comment('docs/coupons.md', 3, 'From the second tab.')
  for (const tab of [bo, second]) await expect(tab.pendingCount).toHaveText('2 pending')
  await second.flush()
  await second.page.close()

  network.mend()
  await bo.isSavedOnHub()
  expect(await stet.marks()).toHaveLength(2)
})

test("the inbox lists this device's rooms with their counts, offline too, and can forget one", async ({
  bo,
  network,
  people,
  stet,
}) => {
  await bo.comment('docs/coupons.md', 1, 'Synced.')
  await bo.isSavedOnHub()
  await bo.isReadyForOffline()
  const other = await stet.open('main')
  await bo.open(network.link(other.links.viewer))
  await bo.page.getByRole('link', { name: 'stet' }).click()
  await bo.flush()
  const rooms = bo.page.getByRole('list', { name: 'Rooms' }).getByRole('listitem')
  await expect(rooms).toHaveText([/Start the shop.*viewer/, /reviewer.*1 pending/])

  network.cut()
  const tab = await people.newTab(bo)
  await tab.open(
    await rooms
      .last()
      .getByRole('link')
      .evaluate((link: HTMLAnchorElement) => link.href),
  )
  await tab.comment('docs/coupons.md', 3, 'Unsynced.')
  await tab.press('Shift+R')
  await tab.type('Comment', 'A draft')
  await expect(rooms.first()).toHaveText(/1 unsynced1 draft2 pending/)

  await bo.button('Remove from this device', rooms.first()).click()
  await expect(bo.dialog).toContainText('lost for good: 1 unsynced mark and 1 draft')
  await tab.flush()
  await bo.button('Remove', bo.dialog).click()
  await expect(rooms).toHaveCount(1)
  await expect(tab.page.getByRole('heading')).toHaveText('This link lacks its secret.')
  const names = await bo.page.evaluate(async () => (await indexedDB.databases()).map(({ name }) => name))
  expect(names.filter((name) => !name?.includes(other.room))).toEqual([])
})

test('the app can be installed, and updates without losing a draft', async ({ people, stet }) => {
  const installed = temporaryDirectory()
  for (const part of ['app', 'server'])
    cpSync(join(dirname(STET_BIN), '..', part), join(installed, 'dist', part), { recursive: true })
  for (const part of ['node_modules', 'verb-packs', 'package.json'])
    symlinkSync(join(ROOT, part), join(installed, part))
  stet.bin = join(installed, 'dist', 'server', 'stet.js')
  const served = await stet.open()
  const ada = await people.join('Ada', { folder: temporaryDirectory() })
  await ada.open(served.links.owner)
  await ada.isReadyForOffline()
  const session = await ada.page.context().newCDPSession(ada.page)
  expect(await session.send('Page.getInstallabilityErrors')).toEqual({ installabilityErrors: [] })

  await ada.reload()
  await ada.selectLines('docs/coupons.md', 3)
  await ada.press('c')
  await ada.type('Comment', 'Written before the update')
  appendFileSync(join(installed, 'dist', 'app', 'sw.js'), '\nself.isNewer = true\n')
  await ada.page.evaluate(() => window.dispatchEvent(new Event('focus')))
  await expect(ada.toast).toContainText('A new version of Stet is ready')
  await ada.flush()
  await Promise.all([ada.page.waitForEvent('load'), ada.button('Update').click()])
  await expect(ada.composer).toContainText('Written before the update')
  expect(await ada.page.context().serviceWorkers().at(-1)?.evaluate('self.isNewer')).toBe(true)
})
