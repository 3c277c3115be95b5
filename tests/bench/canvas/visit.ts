import { join } from 'node:path'
import { setTimeout } from 'node:timers/promises'
import type { Browser, Page } from '@playwright/test'
import type { Change } from './changes.ts'
import { launch, type Tool } from './tools.ts'

export interface Visit {
  page: Page
  server: Awaited<ReturnType<typeof launch>>
  /** From starting the command to the first line painted. */
  firstLineMillis: number
  /** The same moment on the page's own clock. */
  paintedAt: number
}

interface Options {
  home?: string
  watchesPeaks?: boolean
}

const RESTING = { cpuMillis: 15, inMillis: 300 }

export const VIEWPORT = { width: 1440, height: 900 }

/** Gives up on a page that never shows what is waited for. */
export function within<T>(seconds: number, what: string, promise: Promise<T>): Promise<T> {
  const signal = AbortSignal.timeout(seconds * 1000)
  return new Promise((resolve, reject) => {
    signal.onabort = () => reject(new Error(`no ${what} within ${seconds} s`))
    promise.then(resolve, reject)
  })
}

/** A new context is a new window, and Chromium goes on building its toolbars for a second of processor time. */
async function browserAtRest(browser: Browser) {
  const devtools = await browser.newBrowserCDPSession()
  const used = async () => {
    const { processInfo } = await devtools.send('SystemInfo.getProcessInfo')
    return processInfo.reduce((sum, { cpuTime }) => sum + cpuTime * 1000, 0)
  }
  for (let before = 0, now = await used(); Math.abs(now - before) > RESTING.cpuMillis; ) {
    await setTimeout(RESTING.inMillis)
    ;[before, now] = [now, await used()]
  }
  await devtools.detach()
}

/** Starts the tool, opens its link in a browser context that has seen nothing, and waits for the first line. */
export async function visit<T>(
  browser: Browser,
  tool: Tool,
  change: Change,
  measure: (visit: Visit) => T | Promise<T>,
  { home, watchesPeaks }: Options = {},
): Promise<T> {
  const context = await browser.newContext({ viewport: VIEWPORT })
  let server: Visit['server'] | undefined
  try {
    const page = await context.newPage()
    await page.addInitScript({ path: join(import.meta.dirname, 'page-probe.js') })
    await page.addInitScript(`probe.firstLine = probe.painted(${JSON.stringify(tool.lines)})`)
    if (watchesPeaks) await page.addInitScript('probe.watchPeaks()')
    await within(60, 'rest for the browser', browserAtRest(browser))
    server = await launch(tool, change.dir, home)
    await page.goto(server.link, { waitUntil: 'commit' })
    const { at, sinceLoad } = await within(
      120,
      'first line',
      page.evaluate(() => probe.firstLine),
    )
    return await measure({ page, server, firstLineMillis: at - server.startedAt, paintedAt: sinceLoad })
  } finally {
    await context.close()
    await server?.stop()
  }
}

/** Waits until Stet has the whole room on the device, and the main thread has nothing left to do. */
export async function settle(page: Page) {
  await page.waitForFunction(() => document.querySelector('[data-copy="complete"]'), null, {
    timeout: 300_000,
    polling: 100,
  })
  await page.evaluate(() => navigator.serviceWorker.ready.then(() => {}))
  await idle(page)
}

export function idle(page: Page) {
  return page.evaluate(() => new Promise((resolve) => requestIdleCallback(() => resolve(null))))
}

/** The milliseconds from a key, or from an update that `act` has the hub send, until the text is painted. */
export async function reaction(
  page: Page,
  expected: [cause: 'key' | 'update', selector: string, text: string],
  act: () => unknown,
): Promise<number> {
  await page.evaluate((parameters) => probe.expect(...parameters), expected)
  await act()
  return within(
    20,
    `"${expected[2]}" on the screen`,
    page.evaluate(() => probe.reaction),
  )
}
