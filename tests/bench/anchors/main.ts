// npm run bench:anchors -- [--errors] [held-out | tuning | mutations | speed]...
import { execFileSync } from 'node:child_process'
import { cpus } from 'node:os'
import { join } from 'node:path'
import { parseArgs } from 'node:util'
import { build } from 'vite'
import { temporaryDirectory } from '../../support/repository.ts'
import { labelledCases } from './labelled.ts'
import { BIGRAMS, METHODS, stet } from './methods.ts'
import { MUTATIONS, mutate } from './mutations.ts'
import { judge } from './score.ts'

const AIM = { right: 85, wrong: 5, millis: 1000 }
const SPEED_RUNS = 5

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: { errors: { type: 'boolean' } },
})

type Result = Awaited<ReturnType<typeof judge>>

const printRow = (...cells: unknown[]) => console.log(`| ${cells.join(' | ')} |`)
const percentages = ({ right, wrong, missed }: Result) =>
  [right, wrong, missed].map((share) => `${share.toFixed(1)}%`)

function printHead(title: string, ...columns: string[]) {
  console.log(`\n${title}\n`)
  printRow(...columns)
  printRow(...columns.map(() => '---'))
}

function printAim(aim: string, isMet: boolean) {
  console.log(`\n${aim}: ${isMet ? 'met' : '**not met**'}.`)
  if (!isMet) process.exitCode = 1
}

function printErrors({ outcomes }: Result) {
  if (!values.errors) return
  for (const { name, before, label, placed, verdict } of outcomes.filter(
    ({ verdict }) => verdict !== 'right',
  )) {
    const text = before.split('\n')[label.line - 1].trim()
    console.error(
      `${verdict} ${name}:${label.line} is ${label.became ?? 'deleted'}, not ${placed ?? 'lost'}: ${text}`,
    )
  }
}

async function compareMethods(half: 'held-out' | 'tuning') {
  const cases = labelledCases(half)
  const labels = cases.flatMap((each) => each.labels)
  const deleted = labels.filter(({ became }) => !became).length
  const title = `The ${half} half: ${labels.length} model-labelled lines, ${deleted} of them deleted.`
  printHead(title, 'Method', 'Right', 'Wrong place', 'Lost, but still there')
  const results: Record<string, Result> = {}
  for (const [name, method] of Object.entries(METHODS)) {
    results[name] = await judge(method, cases)
    printRow(name, ...percentages(results[name]))
  }
  return { ours: results.Stet, rival: results[BIGRAMS] }
}

/** As the code ships. tsx would compile it while the clock runs, and name each closure as it is made. */
async function bundle(name: string) {
  const outDir = temporaryDirectory()
  const output = { entryFileNames: '[name].mjs', chunkFileNames: '[hash].mjs' }
  await build({
    configFile: false,
    publicDir: false,
    logLevel: 'error',
    ssr: { noExternal: true },
    build: { ssr: join(import.meta.dirname, `${name}.ts`), outDir, rolldownOptions: { output } },
  })
  return join(outDir, `${name}.mjs`)
}

const PARTS: Record<string, () => Promise<void>> = {
  // Its errors are never listed, so that nothing can be tuned to them.
  async 'held-out'() {
    const { ours, rival } = await compareMethods('held-out')
    printAim(
      `At least ${AIM.right}% right, at most ${AIM.wrong}% wrong`,
      ours.right >= AIM.right && ours.wrong <= AIM.wrong,
    )
    printAim('Better than bigram matching on both', ours.right > rival.right && ours.wrong < rival.wrong)
  },

  async tuning() {
    printErrors((await compareMethods('tuning')).ours)
  },

  async mutations() {
    const files = labelledCases('tuning')
    const title = `Seeded mutations of the tuning half's ${files.length} files.`
    printHead(title, 'Mutation', 'Lines', 'Right', 'Wrong place', 'Lost, but still there')
    for (const [kind, mutation] of Object.entries(MUTATIONS)) {
      const result = await judge(
        stet,
        files.map(({ name, before }, seed) => mutate(name, before, mutation, seed)),
      )
      printRow(kind, result.outcomes.length, ...percentages(result))
      printErrors(result)
    }
  },

  async speed() {
    const script = await bundle('speed')
    const runs = Array.from({ length: SPEED_RUNS }, () =>
      JSON.parse(String(execFileSync(process.execPath, [script]))),
    ).sort((a, b) => a.millis - b.millis)
    const { millis, cpuMillis, fits } = runs[SPEED_RUNS >> 1]
    const machine = `${cpus().length} cores of ${cpus()[0].model}, ${process.platform}, Node ${process.version}`
    const title = `5,000 marks across 50,000 lines with 2,000 hunks: ${SPEED_RUNS} cold runs on ${machine}.`
    printHead(title, 'Median, ms', 'Least–most', 'Its CPU time, ms', 'Placements')
    const spread = [runs[0], runs.at(-1)].map((run) => run.millis.toFixed(0)).join('–')
    printRow(millis.toFixed(0), spread, cpuMillis.toFixed(0), fits)
    printAim('Under a second', millis < AIM.millis)
  },
}

const names = positionals.length > 0 ? positionals : Object.keys(PARTS)
if (names.some((name) => !Object.hasOwn(PARTS, name))) {
  console.error(`Use: npm run bench:anchors -- [--errors] [${Object.keys(PARTS).join(' | ')}]...`)
  process.exit(1)
}
for (const name of names) await PARTS[name]()
