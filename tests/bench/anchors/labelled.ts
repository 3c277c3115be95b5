import { readFileSync } from 'node:fs'
import { join } from 'node:path'
import { PAIRS, sourcesOf } from './releases.ts'
import { sampleLines } from './sample.ts'
import type { Case, Label } from './score.ts'

function labelOf(line: string, became: string): Label {
  const [first, last = first] = became.split('-').map(Number)
  return { line: Number(line), became: became === 'deleted' ? null : [first, last] }
}

/** The model-labelled lines of one half. Refuses labels that are not for the very lines that the rule chooses. */
export function labelledCases(half: 'tuning' | 'held-out'): Case[] {
  const table = readFileSync(join(import.meta.dirname, 'labels.tsv'), 'utf8')
  const rows = table.split(/\r?\n/).map((row) => row.split('\t'))
  return PAIRS.filter((pair) => pair.half === half).flatMap((pair) => {
    const own = rows.filter(([name]) => name === pair.name)
    const labelled = own.map(([, path, line]) => `${path}:${line}`)
    const chosen = sampleLines(pair).map(({ path, line }) => `${path}:${line}`)
    if (String(labelled.sort()) !== String(chosen.sort())) {
      throw new Error(`The labels of ${pair.name} are not for the lines that the rule chooses.`)
    }
    const [before, after] = [sourcesOf(pair, 'before'), sourcesOf(pair, 'after')]
    return [...new Set(own.map(([, path]) => path))].map((path) => ({
      name: `${pair.name}/${path}`,
      before: before.get(path),
      after: after.get(path),
      labels: own.filter((row) => row[1] === path).map(([, , line, became]) => labelOf(line, became)),
    }))
  })
}
