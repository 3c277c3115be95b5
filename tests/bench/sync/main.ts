// npm run bench:sync -- [--runs N] [SCENARIO...]
import { execFileSync } from 'node:child_process'
import { cpus } from 'node:os'
import { join } from 'node:path'
import { parseArgs } from 'node:util'
import { SCENARIOS } from './scenarios.ts'
import { installPeer, PEER } from './servers.ts'
import type { Figures } from './trial.ts'

const ratio = {
  compare: (stet: number, peer: number) => stet / peer,
  show: (value: number) => `${value.toFixed(2)}×`,
}
const excess = {
  compare: (stet: number, peer: number) => stet - peer,
  show: (value: number) => `${value < 0 ? '' : '+'}${value.toFixed(1)} ms`,
}

const TARGETS = [
  { figure: 'cpuMicros', label: 'CPU, µs', atMost: 0.7, ...ratio },
  { figure: 'p99Millis', label: 'p99, ms', atMost: 16, ...excess },
  { figure: 'peakMegabytes', label: 'Memory, MB', atMost: 1.5, ...ratio },
] as const

function trial(...args: string[]): Figures {
  const script = join(import.meta.dirname, 'trial.ts')
  const printed = execFileSync(process.execPath, [...process.execArgv, '--expose-gc', script, ...args], {
    stdio: ['ignore', 'pipe', 'inherit'],
  })
  return JSON.parse(String(printed))
}

function summarize(values: number[]) {
  const sorted = values.toSorted((a, b) => a - b)
  const middle = (sorted.length - 1) / 2
  const median = (sorted[Math.floor(middle)] + sorted[Math.ceil(middle)]) / 2
  const show = (value: number) => value.toFixed(value < 100 ? 1 : 0)
  return { median, text: `${show(median)} (${show(sorted[0])}–${show(sorted.at(-1))})` }
}

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: { runs: { type: 'string', default: '3' } },
})
const runs = Number(values.runs)
const names = positionals.length > 0 ? positionals : Object.keys(SCENARIOS)
if (!(runs >= 1) || names.some((name) => !Object.hasOwn(SCENARIOS, name))) {
  console.error(`Use: npm run bench:sync -- [--runs N] [${Object.keys(SCENARIOS).join(' | ')}]...`)
  process.exit(1)
}

const peerFolder = installPeer()
console.log(`Stet beside ${PEER}: median (least–most) of ${runs} runs.`)
console.log(`${cpus().length} cores of ${cpus()[0].model}, ${process.platform}, Node ${process.version}.\n`)
console.log(
  '| Scenario | Figure | Stet | Peer | Stet against peer | Target | Met |\n|---|---|---|---|---|---|---|',
)

for (const name of names) {
  const [stet, peer]: Figures[][] = [[], []]
  const turns = [() => stet.push(trial(name)), () => peer.push(trial(name, peerFolder))]
  // In the order AB BA AB, so that other work on the machine falls on both alike.
  for (let run = 0; run < runs; run++, turns.reverse()) for (const turn of turns) turn()

  for (const { figure, label, atMost, compare, show } of TARGETS) {
    const [ours, theirs] = [stet, peer].map((trials) => summarize(trials.map((figures) => figures[figure])))
    const result = compare(ours.median, theirs.median)
    if (result > atMost) process.exitCode = 1
    const cells = [SCENARIOS[name].title, label, ours.text, theirs.text, show(result), show(atMost)]
    console.log(`| ${cells.join(' | ')} | ${result > atMost ? '**no**' : 'yes'} |`)
  }
}
