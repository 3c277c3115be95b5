import { gzipSync } from 'node:zlib'
import type { Page } from '@playwright/test'
import type { Bench } from './bench.ts'
import { changeNamed, LAST_CHANGE } from './changes.ts'
import { amount, attempt, judge, median, note, repeat, spread } from './report.ts'
import { STET } from './tools.ts'
import { idle, reaction, settle, VIEWPORT, type Visit, visit } from './visit.ts'

/** Two thirds of a screen a frame, so that every line is on the screen once. */
const WHEEL_PIXELS = 600
const STUCK_AFTER_TURNS = 100

/** The key is pressed as soon as there is a first line, when little else has been fetched. */
export async function measureJump({ browser, changes, runs }: Bench) {
  const jump = ({ page }: Visit) =>
    reaction(page, ['key', STET.lines, LAST_CHANGE], () => page.keyboard.press('Shift+G'))
  for (const name of changes) {
    await attempt(name, 'Jump to the last hunk', async () => {
      const times = await repeat(runs, () => visit(browser, STET, changeNamed(name), jump))
      judge(name, 'Jump to the last hunk', median(times), 300, 'ms', spread(times, 'ms'))
    })
  }
}

/** Each script that the page asked for before its first line, gzipped. */
async function scriptsOf({ page, paintedAt }: Visit) {
  const asked = await page.evaluate(() =>
    performance.getEntriesByType('resource').map(({ name, startTime }) => ({ name, startTime })),
  )
  const early = asked.filter(({ name, startTime }) => /\.m?js$/.test(name) && startTime < paintedAt)
  const weigh = async (url: string) => ({
    name: url.split('/').at(-1),
    kilobytes: gzipSync(await (await fetch(url)).arrayBuffer()).length / 1000,
  })
  return Promise.all([...new Set(early.map(({ name }) => name))].map(weigh))
}

function judgePeaks(name: string, phase: string, peaks: Array<{ elements: number; taskMillis: number }>) {
  const longest = median(peaks.map(({ taskMillis }) => taskMillis))
  const tasks = peaks.map(({ taskMillis }) => (taskMillis > 0 ? amount(taskMillis, '') : 'under 50'))
  judge(name, `Most elements while ${phase}`, Math.max(...peaks.map(({ elements }) => elements)), 5000, '')
  judge(name, `Longest task while ${phase}, in each run`, longest, 100, 'ms', `${tasks.join(', ')} ms`)
}

export async function measureLoading({ browser, changes, runs }: Bench) {
  const load = async (visited: Visit) => {
    await settle(visited.page)
    return { ...(await visited.page.evaluate(() => probe.takePeaks())), scripts: await scriptsOf(visited) }
  }
  const total = ({ scripts }) => scripts.reduce((sum, { kilobytes }) => sum + kilobytes, 0)
  for (const name of changes) {
    await attempt(name, 'Loading', async () => {
      const loads = await repeat(runs, () =>
        visit(browser, STET, changeNamed(name), load, { watchesPeaks: true }),
      )
      judgePeaks(name, 'loading', loads)
      const [heaviest] = loads.toSorted((a, b) => total(b) - total(a))
      judge(name, 'JavaScript before the first line, gzipped', total(heaviest), 200, 'kB')
      note(
        name,
        'Those scripts',
        heaviest.scripts.map((each) => `${each.name} ${amount(each.kilobytes, '')}`).join(', '),
      )
    })
  }
}

async function wheelToEnd(page: Page) {
  await page.mouse.move(VIEWPORT.width / 2, VIEWPORT.height / 2)
  let [before, unmoved] = ['', 0]
  while (unmoved < STUCK_AFTER_TURNS) {
    await page.mouse.wheel(0, WHEEL_PIXELS)
    const { isAtEnd, position } = await page.evaluate(
      async ([lines, text]) => {
        await new Promise(requestAnimationFrame)
        const line = document.querySelector(lines)
        return {
          isAtEnd: probe.shows(lines, text),
          position: `${line?.getBoundingClientRect().top}${line?.textContent}`,
        }
      },
      [STET.lines, LAST_CHANGE],
    )
    if (isAtEnd) return
    unmoved = position === before ? unmoved + 1 : 0
    before = position
  }
  throw new Error('the wheel did not reach the last hunk')
}

/** Once for each change, because one pass is hundreds of frames. */
export async function measureScrolling({ browser, changes }: Bench) {
  const scroll = async ({ page }: Visit) => {
    await settle(page)
    await page.evaluate(() => probe.takePeaks())
    await wheelToEnd(page)
    await idle(page)
    return page.evaluate(() => probe.takePeaks())
  }
  for (const name of changes) {
    await attempt(name, 'Scrolling', async () => {
      judgePeaks(name, 'scrolling', [
        await visit(browser, STET, changeNamed(name), scroll, { watchesPeaks: true }),
      ])
    })
  }
}
