// Run as a process of its own, so that the time includes loading and warming up the matching code.
import { twoRevisions } from '../../core/anchors/scene.ts'
import { functionLines, LINES_PER_FUNCTION } from '../canvas/source.ts'

const FUNCTIONS = 2000
const MARKS = 5000

const functions = Array.from({ length: FUNCTIONS }, (_, seed) => seed)
const before = functions.flatMap((seed) => functionLines(seed))
const after = functions.flatMap((seed) => functionLines(seed, { removed: 3, added: 2 + (seed % 3) }))
const place = await twoRevisions({ 'big.ts': before.join('\n') }, { 'big.ts': after.join('\n') })

const start = { time: performance.now(), usage: process.cpuUsage() }
const placements = await Promise.all(
  Array.from({ length: MARKS }, (_, index) => {
    // A stride that shares no factor with a function's length reaches each of its lines equally often.
    const line = 1 + ((index * 7919) % (FUNCTIONS * LINES_PER_FUNCTION - 3))
    const isPartial = index % 4 === 0 && before[line - 1].length > 12
    return isPartial ? place('big.ts', [line, line], [4, 12]) : place('big.ts', [line, line + (index % 3)])
  }),
)
const { user, system } = process.cpuUsage(start.usage)
const count = (fit: string) => placements.filter((placement) => placement.fit === fit).length
console.log(
  JSON.stringify({
    millis: performance.now() - start.time,
    cpuMillis: (user + system) / 1000,
    fits: `${count('exact')} exact, ${count('edited')} edited, ${count('lost')} lost`,
  }),
)
