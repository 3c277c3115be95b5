import type { Method } from './methods.ts'

export interface Label {
  line: number
  /** The lines that hold its text now, or null when it was deleted. */
  became: readonly [first: number, last: number] | null
}

/** Two versions of a file, and what is known to have become of some lines. */
export interface Case {
  name: string
  before: string
  after: string
  labels: Label[]
}

export type Verdict = 'right' | 'wrong' | 'missed'

/** A deleted line is right only when lost. A placement counts by its first line, so a wide one gains nothing. */
function verdictOn({ became }: Label, placed: number | undefined): Verdict {
  if (placed === undefined) return became ? 'missed' : 'right'
  return became && placed >= became[0] && placed <= became[1] ? 'right' : 'wrong'
}

export async function judge(method: Method, cases: readonly Case[]) {
  const outcomes = []
  for (const each of cases) {
    const follow = await method(each.before, each.after)
    for (const label of each.labels) {
      const placed = await follow(label.line)
      outcomes.push({ ...each, label, placed, verdict: verdictOn(label, placed) })
    }
  }
  const percent = (verdict: Verdict) =>
    (100 * outcomes.filter((outcome) => outcome.verdict === verdict).length) / outcomes.length
  return { outcomes, right: percent('right'), wrong: percent('wrong'), missed: percent('missed') }
}
