import type { Bench } from './bench.ts'
import { changeNamed } from './changes.ts'
import { amount, attempt, judge, median, note, repeat } from './report.ts'
import { WEIGHED_STET } from './tools.ts'
import { settle, type Visit, visit } from './visit.ts'

const SCALE = 10
const MOST_RUNS = 3
const FIGURES = [
  ['firstLine', 'First line', 'ms'],
  ['process', "Stet's peak memory", 'MB'],
  ['heap', "The page's JavaScript heap", 'MB'],
]

async function weigh({ page, server, firstLineMillis }: Visit) {
  await settle(page)
  const devtools = await page.context().newCDPSession(page)
  await devtools.send('HeapProfiler.collectGarbage')
  const { usedSize, backingStorageSize = 0 } = await devtools.send('Runtime.getHeapUsage')
  return {
    firstLine: firstLineMillis,
    process: (await server.peakBytes()) / 1e6,
    heap: (usedSize + backingStorageSize) / 1e6,
  }
}

export async function measureGrowth({ browser, changes, runs }: Bench) {
  for (const name of changes.filter((each) => each !== 'ordinary')) {
    await attempt(name, `${SCALE} times the size`, async () => {
      const [small, large] = [changeNamed(name), changeNamed(name, SCALE)]
      note(name, `${SCALE} times the size`, large.summary)
      const pairs = await repeat(Math.min(runs, MOST_RUNS), async () => [
        await visit(browser, WEIGHED_STET, small, weigh),
        await visit(browser, WEIGHED_STET, large, weigh),
      ])
      for (const [key, label, unit] of FIGURES) {
        const [before, after] = [0, 1].map((size) => median(pairs.map((pair) => pair[size][key])))
        const measured = `${amount(after / before, '×')}: ${amount(before, unit)} to ${amount(after, unit)}`
        judge(name, `${label} at ${SCALE} times the size`, after / before, SCALE, '×', measured)
      }
    })
  }
}
