import { readFileSync } from 'node:fs'
import { join } from 'node:path'
import type { Browser, Page } from '@playwright/test'
import { anchorRange } from '../../../src/core/anchors/anchor.ts'
import { SourceText } from '../../../src/core/change/source-text.ts'
import { Review } from '../../../src/core/marks/review.ts'
import { Reviewer } from '../../../src/core/marks/reviewer.ts'
import { Stet, secretOf } from '../../support/stet.ts'
import { SyncClient } from '../../support/sync-client.ts'
import type { Bench } from './bench.ts'
import { type Change, changeNamed } from './changes.ts'
import { attempt, judge, median, spread } from './report.ts'
import { STET } from './tools.ts'
import { idle, reaction, settle, type Visit, visit } from './visit.ts'

const MARKS = 5000
const FRAME_MILLIS = 1000 / 60
const TYPED = 'This drops the retry limit'
const REMOTE_MARKS = 15

/** Evenly spread, and all after the first changed line, so that a new mark there has the top of the margin. */
function spreadMarks({ paths, linesPerFile, firstChangedLine }: Change) {
  const free = linesPerFile - firstChangedLine
  return Array.from({ length: MARKS }, (_, index) => {
    const place = Math.floor((index * paths.length * free) / MARKS)
    const line = firstChangedLine + 1 + (place % free)
    return {
      file: paths[Math.floor(place / free)],
      lines: [line, line],
      text: `Mark ${index}: check the **limit**.`,
    }
  })
}

/** How long the main thread was busy in each reaction that `act` provokes. Waiting for the next frame is left out. */
async function busyTimes(browser: Browser, page: Page, act: () => Promise<void>) {
  await browser.startTracing(page, {
    categories: ['-*', 'disabled-by-default-devtools.timeline', 'blink.user_timing'],
  })
  const failure = await act().catch((error) => error)
  const events = JSON.parse(String(await browser.stopTracing())).traceEvents.sort((a, b) => a.ts - b.ts)
  if (failure) throw failure
  const named = (name: string) => events.filter((event) => event.name === name)
  const [causes, paints] = [named('probe:cause'), named('probe:painted')]
  const tasks = named('RunTask').filter(
    ({ pid, tid, dur }) => pid === causes[0].pid && tid === causes[0].tid && dur,
  )
  return causes.map((cause, index) => {
    const during = tasks.filter(({ ts, dur }) => ts + dur >= cause.ts && ts <= paints[index].ts)
    if (during.length === 0) throw new Error('the trace has no tasks')
    const total = (clock: string) => during.reduce((sum, task) => sum + (task[clock] ?? 0), 0) / 1000
    return { busy: total('dur'), cpu: total('tdur') }
  })
}

async function receiveMarks({ page, server }: Visit, change: Change, room: string, revision: string) {
  const [path, line] = [change.paths[0], change.firstChangedLine]
  const text = new SourceText(readFileSync(join(change.dir, path), 'utf8'))
  const anchor = anchorRange(revision, path, { side: 'new', lines: [line, line], columns: null }, text)
  const client = await SyncClient.join({
    port: Number(new URL(server.link).port),
    room,
    secret: secretOf(server.link),
  })
  try {
    const bo = new Reviewer(new Review(client.doc), { id: 'bo', name: 'Bo' })
    for (let count = 0; count < REMOTE_MARKS; count++) {
      const body = `From afar, ${count}.`
      let id: string
      await idle(page)
      await reaction(page, ['update', '.card', body], () => {
        id = bo.add({ anchor, verb: 'comment', body, replacement: null }).id
      })
      bo.remove(id)
      await page.waitForFunction((gone) => !probe.shows('.card', gone), body)
    }
  } finally {
    client.close()
  }
}

async function openComposer(page: Page) {
  await page
    .locator(STET.lines, { hasText: 'export async' })
    .first()
    .dblclick({ position: { x: 40, y: 8 } })
  await page.getByRole('toolbar', { name: 'Mark the selection' }).waitFor()
  await page.keyboard.press('c')
  await page.getByRole('textbox', { name: 'Comment', exact: true }).and(page.locator(':focus')).waitFor()
}

async function typeComment(page: Page) {
  for (const [index, key] of [...TYPED].entries()) {
    await idle(page)
    await reaction(page, ['key', ':focus', TYPED.slice(0, index + 1).trimEnd()], () =>
      page.keyboard.press(key),
    )
  }
}

export async function measureMarks({ browser, changes }: Bench) {
  for (const name of changes.filter((each) => each !== 'ordinary')) {
    const change = changeNamed(name)
    const stet = new Stet(change.dir)
    const { room, revision } = await stet.json('new', 'HEAD')
    await stet.mark(...spreadMarks(change))
    const time = (page: Page, what: string, act: () => Promise<void>, prepare?: () => Promise<void>) => {
      const figure = `Main thread for ${what}, among ${MARKS} marks`
      return attempt(name, figure, async () => {
        await prepare?.()
        const times = await busyTimes(browser, page, act)
        const [busy, cpu] = ['busy', 'cpu'].map((clock) => times.map((each) => each[clock]))
        // On a machine with other work, only the time on a processor says much.
        judge(
          name,
          figure,
          median(busy),
          FRAME_MILLIS,
          'ms',
          `${spread(busy, 'ms')}; CPU ${spread(cpu, 'ms')}`,
        )
      })
    }
    const measure = async (visited: Visit) => {
      const { page } = visited
      await settle(page)
      await page.locator('.card').first().waitFor()
      await time(page, 'a remote mark', () => receiveMarks(visited, change, room, revision))
      await time(
        page,
        'a keystroke',
        () => typeComment(page),
        () => openComposer(page),
      )
    }
    await attempt(name, `${MARKS} marks`, () => visit(browser, STET, change, measure, { home: stet.home }))
  }
}
