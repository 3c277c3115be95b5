import type { Line } from './lines.ts'
import type { Term, Vocabulary } from './vocabulary.ts'

/** A term that more lines than this have leads nowhere. */
const COMMON = 24
const TERMS_TRIED = 4
const MOST_KEPT = 6
const LEAST_LIKENESS = 0.4

/** Finds the lines that are most like a given one, wherever they are, without comparing it to them all. */
export class LookAlikes {
  readonly #vocabulary: Vocabulary
  readonly #byText = new Map<string, Line[]>()
  readonly #byTerm = new Map<Term, Line[]>()

  constructor(lines: readonly Line[], vocabulary: Vocabulary) {
    this.#vocabulary = vocabulary
    for (const line of lines) {
      list(this.#byText, line.text, line)
      for (const term of vocabulary.bagOf(line).terms)
        if (vocabulary.isWord(term)) list(this.#byTerm, term, line)
    }
  }

  of(line: Line): Line[] {
    const leads: Line[][] = []
    const consider = (holders: Line[] | undefined): void => {
      if (holders && holders.length <= COMMON && holders !== leads.at(-1)) leads.push(holders)
    }
    consider(this.#byText.get(line.text))
    for (const term of this.#vocabulary.bagOf(line).terms) consider(this.#byTerm.get(term))

    const found = new Map<Line, number>()
    for (const holders of leads.sort((a, b) => a.length - b.length).slice(0, TERMS_TRIED)) {
      for (const other of holders)
        if (!found.has(other)) found.set(other, this.#vocabulary.likeness(line, other))
    }
    return [...found]
      .filter(([, likeness]) => likeness >= LEAST_LIKENESS)
      .sort((a, b) => b[1] - a[1])
      .slice(0, MOST_KEPT)
      .map(([other]) => other)
  }
}

function list<Clue>(index: Map<Clue, Line[]>, clue: Clue, line: Line): void {
  const holders = index.get(clue)
  if (!holders) index.set(clue, [line])
  else if (holders.length <= COMMON && holders.at(-1) !== line) holders.push(line)
}
