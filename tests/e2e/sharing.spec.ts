import jsQR from 'jsqr'
import { secretOf } from '../support/stet.ts'
import { expect, temporaryDirectory, test } from './fixtures.ts'

test("a viewer reads and sees marks appear, but can neither mark nor pass on a reviewer's link", async ({
  people,
  served,
  stet,
}) => {
  const cy = await people.join('Cy')
  await cy.open(served.links.viewer)
  await stet.mark({ file: 'docs/coupons.md', lines: [1, 1], text: 'For all to see.' })
  await expect(cy.card('For all to see.').getByRole('button')).toHaveText(['Link'])
  await cy.selectLines('docs/coupons.md', 3)
  await cy.press('c', 'i', 'Shift+S', 'Shift+L')
  await expect(cy.dialog.getByRole('textbox')).toHaveValue(served.links.viewer)
  await expect(cy.composer).toHaveCount(0)
  await expect(cy.button(/Replace|Delete|Import|Submit/)).toHaveCount(0)
})

test('a link without its secret, or with a wrong one, says what to do and opens no socket', async ({
  people,
  served,
}) => {
  const cy = await people.join('Cy')
  let sockets = 0
  cy.page.on('websocket', () => sockets++)
  await cy.visit(served.links.reviewer.replace(/#.*/, ''))
  await expect(cy.page.getByRole('main')).toContainText('Ask the owner for the whole link')
  await cy.visit(`${served.links.reviewer}x`)
  await expect(cy.page.getByRole('heading')).toHaveText('This link does not open a room here.')
  expect(sockets).toBe(0)
  await cy.open(`${served.links.reviewer}).`)
})

test('an owner who opens a lesser or a mistyped link stays the owner', async ({ ada, served }) => {
  for (const link of [served.links.viewer, `${served.links.owner}x`]) {
    await ada.visit('about:blank')
    await ada.open(link)
    await ada.press('Shift+L')
    await expect(ada.button('Delete room')).toBeVisible()
  }
})

test("the QR code holds the reviewer's link", async ({ ada, served }) => {
  await ada.press('Shift+L')
  await ada.button('QR code').first().click()
  const picture = await ada.page.getByRole('img', { name: /as a QR code/ }).screenshot()
  const { pixels, width, height } = await ada.page.evaluate(
    async (bytes) => {
      const image = await createImageBitmap(new Blob([new Uint8Array(bytes)]))
      const { width, height } = image
      const canvas = new OffscreenCanvas(width, height).getContext('2d') as OffscreenCanvasRenderingContext2D
      canvas.drawImage(image, 0, 0)
      return { width, height, pixels: canvas.getImageData(0, 0, width, height).data }
    },
    [...picture],
  )
  expect(jsQR(pixels, width, height)?.data).toBe(served.links.reviewer)
})

test('a replaced link gives one message and no retry loop, and its marks come along with the new link', async ({
  ada,
  bo,
  network,
  served,
  stet,
}) => {
  await bo.isSavedOnHub()
  await bo.page.clock.install()
  await ada.press('Shift+L')
  const part = ada.dialog.getByRole('region', { name: "Reviewer's link" })
  await ada.button('Replace link', part).click()
  await ada.button('Replace it').click()
  await expect(part.getByRole('textbox')).not.toHaveValue(served.links.reviewer)
  await expect(bo.banner).toHaveText(/^This link no longer opens the room\..*Export$/)

  await bo.comment('docs/coupons.md', 1, 'After the link went.')
  let sockets = 0
  bo.page.on('websocket', () => sockets++)
  await bo.page.clock.runFor('02:00')
  expect((await bo.download(bo.button('Export'))).length).toBeGreaterThan(0)
  expect(sockets).toBe(0)
  expect(await stet.marks()).toEqual([])

  await bo.visit(network.link(await part.getByRole('textbox').inputValue()))
  await expect(ada.pendingCount).toHaveText('1 pending')
})

test("replacing the owner's link keeps this browser in, and shuts the others out", async ({
  ada,
  people,
  served,
  stet,
}) => {
  const lostTablet = await people.join('Ada')
  await lostTablet.open(served.links.owner)
  await ada.press('Shift+L')
  await ada.button('Replace link', ada.dialog.getByRole('region', { name: "Owner's link" })).click()
  await ada.flush()
  await Promise.all([ada.page.waitForEvent('load'), ada.button('Replace it').click()])
  await expect(lostTablet.banner).toContainText('This link no longer opens the room.')
  await ada.isSavedOnHub()
  expect(secretOf((await stet.open()).links.owner)).not.toBe(secretOf(served.links.owner))
})

test('on plain http away from localhost, marking, saving and copying work, and the app says what needs https', async ({
  people,
  served,
  stet,
}) => {
  await served.stop()
  const { links } = await stet.reopen(served, '--public-url', `http://stet.test:${served.port}`)
  const bo = await people.join('Bo', {
    folder: temporaryDirectory(),
    args: ['--host-resolver-rules=MAP stet.test 127.0.0.1', '--no-proxy-server'],
  })
  await bo.open(links.reviewer)
  expect(await bo.page.evaluate(() => isSecureContext)).toBe(false)
  await expect(bo.banner).toContainText('need https')
  await bo.button('Got it').click()
  await bo.comment('docs/coupons.md', 1, 'Over the LAN.')
  await expect(bo.saveState).toHaveAttribute('data-copy', 'complete')

  await bo.openSubmit()
  await bo.button('Copy Markdown').click()
  await expect(bo.button('Copied')).toBeVisible()
  await bo.press('Escape')
  await bo.submit()
  await bo.press('Shift+R')
  await bo.type('Comment', '')
  await bo.press('ControlOrMeta+v')
  await expect(bo.composer).toContainText('Over the LAN.')
})
