import type { Line } from './lines.ts'

/** Which earlier line is which later one. A line is in one pair at most, and is open until it is in one. */
export class Pairs {
  readonly #partners = new Map<Line, Line>()

  add(earlier: Line, later: Line): void {
    this.#partners.set(earlier, later).set(later, earlier)
  }

  remove(earlier: Line, later: Line): void {
    this.#partners.delete(earlier)
    this.#partners.delete(later)
  }

  partnerOf(line: Line): Line | undefined {
    return this.#partners.get(line)
  }

  isOpen(line: Line): boolean {
    return !this.#partners.has(line)
  }

  /** Paired with a line that differs in white space at most. */
  isUntouched(line: Line): boolean {
    return this.#partners.get(line)?.key === line.key
  }
}
