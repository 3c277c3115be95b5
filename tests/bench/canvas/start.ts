import type { Bench } from './bench.ts'
import { type ChangeName, changeNamed } from './changes.ts'
import { amount, attempt, judge, median, note, spread } from './report.ts'
import { STET, type Tool } from './tools.ts'
import { visit } from './visit.ts'

interface Series {
  tool: Tool
  name: ChangeName
  samples: Array<{ link: number; firstLine: number; elements: number }>
  failure?: Error
}

/** From starting each command to its first line. Every target is a share of difit's time on the ordinary commit. */
export async function measureStart({ browser, changes, runs, difit }: Bench) {
  const seriesOf = (tool: Tool, name: ChangeName): Series => ({ tool, name, samples: [] })
  const all = changes.flatMap((name) => [STET, difit ?? []].flat().map((tool) => seriesOf(tool, name)))
  if (difit && !changes.includes('ordinary')) all.push(seriesOf(difit, 'ordinary'))
  const time = ({ tool, name }: Series) =>
    visit(browser, tool, changeNamed(name), async ({ page, server, firstLineMillis }) => ({
      link: server.linkMillis,
      firstLine: firstLineMillis,
      elements: await page.evaluate(() => document.getElementsByTagName('*').length),
    }))

  // Uncounted, so that neither tool is the first to read its own files, or the browser's, from the disk.
  for (const tool of [STET, difit ?? []].flat()) await time(seriesOf(tool, 'ordinary'))
  // Forwards and backwards in turn, so that other work on the machine falls on all alike.
  for (let run = 0; run < runs; run++) {
    for (const series of run % 2 === 0 ? all : all.toReversed()) {
      if (series.failure) continue
      await time(series).then(
        (sample) => series.samples.push(sample),
        (failure) => Object.assign(series, { failure }),
      )
    }
  }

  const yardstick = all.find(({ tool, name }) => tool === difit && name === 'ordinary')
  for (const series of all)
    await attempt(series.name, series.tool.name, async () => report(series, yardstick))
}

function report({ tool, name, samples, failure }: Series, yardstick: Series | undefined) {
  if (failure && tool === STET) throw failure
  if (failure) return note(name, `${tool.name}: first line`, failure.message.split('\n')[0])
  const column = (key: string, from = samples) => from.map((sample) => sample[key])
  const details = `link after ${amount(median(column('link')), 'ms')}, ${median(column('elements'))} elements`
  note(name, `${tool.name}: first line`, `${spread(column('firstLine'), 'ms')}; ${details}`)
  if (tool !== STET || !yardstick) return
  const share = median(column('firstLine')) / median(column('firstLine', yardstick.samples))
  judge(
    name,
    `Stet against ${yardstick.tool.name} on the ordinary commit`,
    share,
    name === 'ordinary' ? 0.4 : 0.6,
    '×',
  )
}
