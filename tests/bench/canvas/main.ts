import { cpus } from 'node:os'
import { parseArgs } from 'node:util'
import { chromium } from '@playwright/test'
import { launchOptions } from '../../support/chromium.ts'
import { CHANGE_NAMES, changeNamed } from './changes.ts'
import { measureGrowth } from './growth.ts'
import { measureMarks } from './marks.ts'
import { measureJump, measureLoading, measureScrolling } from './reading.ts'
import { printHeading } from './report.ts'
import { measureStart } from './start.ts'
import { DIFIT_MAJOR, difitIn, installDifit } from './tools.ts'

const PARTS = {
  start: measureStart,
  jump: measureJump,
  load: measureLoading,
  scroll: measureScrolling,
  marks: measureMarks,
  growth: measureGrowth,
}

const USE = `Use: npm run bench:canvas -- [PART...] [CHANGE...] [--runs N] [--alone | --difit FOLDER]
  PART     ${Object.keys(PARTS).join(', ')} (default: all)
  CHANGE   ${CHANGE_NAMES.join(', ')} (default: all)
  --alone  leave difit out
  --difit  use the difit in FOLDER/node_modules, and install none`

function readArguments() {
  try {
    const { values, positionals } = parseArgs({
      allowPositionals: true,
      options: {
        runs: { type: 'string', default: '5' },
        alone: { type: 'boolean' },
        difit: { type: 'string' },
      },
    })
    const unknown = positionals.find((word) => ![...Object.keys(PARTS), ...CHANGE_NAMES].includes(word))
    if (unknown) throw new Error(`There is no part or change "${unknown}".`)
    if (!/^[1-9]\d*$/.test(values.runs)) throw new Error('--runs takes a whole number from 1.')
    const chosen = <Name extends string>(names: Name[]) => {
      const named = names.filter((name) => positionals.includes(name))
      return named.length > 0 ? named : names
    }
    return {
      ...values,
      runs: Number(values.runs),
      parts: chosen(Object.keys(PARTS)),
      changes: chosen(CHANGE_NAMES),
    }
  } catch (error) {
    console.error(`${error.message}\n${USE}`)
    process.exit(1)
  }
}

const { parts, changes, runs, alone, difit: folder } = readArguments()
const difit = parts.includes('start') && !alone ? difitIn(folder ?? installDifit()) : undefined
const browser = await chromium.launch(launchOptions({ cachesCode: true }))
try {
  console.log(
    `${cpus().length} cores of ${cpus()[0].model}, ${process.platform}, Node ${process.version}, Chromium ${browser.version()}.`,
  )
  console.log(`Median (least–most) of ${runs} runs, or of the keystrokes and marks of one.`)
  if (difit && !difit.name.startsWith(`difit ${DIFIT_MAJOR}.`)) {
    console.log(`The targets were set against difit ${DIFIT_MAJOR}, but this is ${difit.name}.`)
  }
  console.log(`\n${changes.map((name) => `- ${name}: ${changeNamed(name).summary}\n`).join('')}`)
  printHeading()
  for (const part of parts) await PARTS[part]({ browser, changes, runs, difit })
} finally {
  await browser.close()
}
