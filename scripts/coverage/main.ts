// `npm run coverage` reports on the last `npm test`. `npm run coverage -- src/app` also lists those files.
import { existsSync } from 'node:fs'
import { fail, ROOT } from '../setup/run.js'
import { describeFile, judgeCoverage } from './gate.ts'
import { measureCoverage } from './measure.ts'
import { coveragePlaces } from './places.ts'

if (!existsSync(coveragePlaces(ROOT).runs)) fail('No test run has been measured.', 'Run `npm test` first.')

const files = await measureCoverage(ROOT)
const wanted = process.argv.slice(2)
for (const file of files) if (wanted.some((part) => file.path.includes(part))) console.log(describeFile(file))

const { passed, report } = judgeCoverage(files)
console.log(report)
process.exitCode = passed ? 0 : 1
