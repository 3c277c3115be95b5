export function median(values: number[]) {
  const sorted = values.toSorted((a, b) => a - b)
  const middle = (sorted.length - 1) / 2
  return (sorted[Math.floor(middle)] + sorted[Math.ceil(middle)]) / 2
}

export function amount(value: number, unit: string) {
  const digits = value < 100 && !Number.isInteger(value) ? 1 + Number(value < 10) : 0
  return `${value.toFixed(digits)}${unit === '×' || unit === '' ? '' : ' '}${unit}`
}

export function spread(values: number[], unit: string) {
  const range = [Math.min(...values), Math.max(...values)].map((value) => amount(value, '')).join('–')
  return amount(median(values), unit) + (values.length > 1 ? ` (${range})` : '')
}

function printRow(...cells: string[]) {
  console.log(`| ${cells.join(' | ')} |`)
}

export function printHeading() {
  printRow('Change', 'Figure', 'Measured', 'Target', 'Met')
  printRow(...Array(5).fill('---'))
}

/** A figure that has no target. */
export function note(change: string, figure: string, measured: string) {
  printRow(change, figure, measured, '', '')
}

export function judge(
  change: string,
  figure: string,
  value: number,
  atMost: number,
  unit: string,
  measured = amount(value, unit),
) {
  const isMet = value <= atMost
  if (!isMet) process.exitCode = 1
  printRow(change, figure, measured, `≤ ${amount(atMost, unit)}`, isMet ? 'yes' : '**no**')
}

/** A measurement that fails is a missed target, and does not stop the others. */
export async function attempt(change: string, figure: string, measure: () => Promise<unknown>) {
  try {
    await measure()
  } catch (error) {
    process.exitCode = 1
    printRow(change, figure, `failed: ${error.message.split('\n')[0]}`, '', '**no**')
  }
}

export async function repeat<T>(runs: number, measure: () => Promise<T>) {
  const results: T[] = []
  while (results.length < runs) results.push(await measure())
  return results
}
