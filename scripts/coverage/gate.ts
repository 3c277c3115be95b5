import type { FileCoverage } from './measure.ts'

const OVERALL_BAR = 77
const FILE_BAR = 72

export interface Verdict {
  readonly passed: boolean
  readonly report: string
}

function percentOf(files: readonly FileCoverage[]): number {
  const total = files.reduce((sum, file) => sum + file.lines.length, 0)
  const missed = files.reduce((sum, file) => sum + file.missed.length, 0)
  return total === 0 ? 100 : (100 * (total - missed)) / total
}

/** Rounded down, so that a figure under its bar never reads as the bar. */
function showPercent(percent: number): string {
  return `${(Math.floor(percent * 10) / 10).toFixed(1)}%`
}

/** Joins missed lines that have no covered line between them, as `3-9, 14`. */
function showMissed({ lines, missed }: FileCoverage): string {
  const isMissed = (index: number): boolean => missed.includes(lines[index] ?? 0)
  const starts = lines.filter((_line, index) => isMissed(index) && !isMissed(index - 1))
  const ends = lines.filter((_line, index) => isMissed(index) && !isMissed(index + 1))
  return starts.map((start, index) => (start === ends[index] ? start : `${start}-${ends[index]}`)).join(', ')
}

export function describeFile(file: FileCoverage): string {
  return `${showPercent(percentOf([file])).padStart(6)}  ${file.path}  ${showMissed(file)}`.trimEnd()
}

export function judgeCoverage(files: readonly FileCoverage[]): Verdict {
  const overall = percentOf(files)
  const under = files.filter((file) => percentOf([file]) < FILE_BAR)
  const report = [
    ...(under.length > 0 ? [`Files under ${FILE_BAR}%, with the lines that never ran:`] : []),
    ...under.map(describeFile),
    `Line coverage: ${showPercent(overall)} overall (at least ${OVERALL_BAR}% needed); ${under.length} of ${files.length} files under ${FILE_BAR}%.`,
  ]
  return { passed: overall >= OVERALL_BAR && under.length === 0, report: report.join('\n') }
}
