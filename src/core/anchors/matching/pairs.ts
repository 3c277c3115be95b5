import type { Line, LineFile } from './lines.ts'

/** Which earlier line is which later one. A line is in one pair at most, and is open until it is in one. */
export class Pairs {
  /** By the line's index. One map of every line would be several times slower in a long file. */
  readonly #partners = new Map<LineFile, Array<Line | undefined>>()

  add(earlier: Line, later: Line): void {
    this.#set(earlier, later)
    this.#set(later, earlier)
  }

  remove(earlier: Line, later: Line): void {
    this.#set(earlier, undefined)
    this.#set(later, undefined)
  }

  partnerOf(line: Line): Line | undefined {
    return this.#partners.get(line.file)?.[line.index]
  }

  isOpen(line: Line): boolean {
    return this.partnerOf(line) === undefined
  }

  /** Paired with a line that differs in its indentation at most. */
  isUntouched(line: Line): boolean {
    return this.partnerOf(line)?.text === line.text
  }

  #set({ file, index }: Line, partner: Line | undefined): void {
    let partners = this.#partners.get(file)
    if (!partners) {
      partners = new Array(file.lines.length).fill(undefined)
      this.#partners.set(file, partners)
    }
    partners[index] = partner
  }
}
