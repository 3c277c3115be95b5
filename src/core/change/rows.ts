import type { Range } from '../anchors/anchor.ts'
import { countWhile } from '../order.ts'
import type { Hunk, Side } from './revision.ts'
import type { Lines, SourceText } from './source-text.ts'

/**
 * A `fold` hides unchanged lines. A `gap` stands for lines that a patch does not show, and cannot be opened. `blank`
 * rows keep one half of a split view level with the other.
 */
export type RunKind = 'same' | 'removed' | 'added' | 'fold' | 'gap' | 'blank'

export type SideLines = Pick<Range, 'side' | 'lines'>

/** Consecutive lines of one kind. `old` and `new` are the number of the first of them, or of the line after. */
export interface Run {
  readonly kind: RunKind
  readonly old: number
  readonly new: number
  readonly count: number
  /** The index of its first row. A fold or a gap has one row, whatever its count. */
  readonly row: number
  /** Set for removed and added lines. */
  readonly hunk?: Hunk
}

export interface Row {
  readonly run: Run
  readonly old: number | undefined
  readonly new: number | undefined
}

/** A place in the rows, with the column as an offset in that row's text. */
export interface RowPoint {
  readonly row: number
  readonly column: number
}

export type Texts = Readonly<Record<Side, SourceText>>

function isHidden({ kind }: Pick<Run, 'kind'>): boolean {
  return kind === 'fold' || kind === 'gap'
}

function isOn(run: Run, side: Side): boolean {
  return run.kind !== 'blank' && run.kind !== (side === 'old' ? 'added' : 'removed')
}

export function heightOf(run: Run): number {
  return isHidden(run) ? 1 : run.count
}

/** The last of the sorted `runs` that starts at or before `value`. */
function runAt(runs: readonly Run[], key: 'row' | Side, value: number): Run | undefined {
  return runs[countWhile(runs, (run) => run[key] <= value) - 1]
}

/** A file's diff as the rows of one document, so that both sides have real positions. */
export class Rows {
  readonly texts: Texts
  readonly runs: readonly Run[]
  readonly count: number
  /** Set for one half of a split view, which has the lines of that side alone. */
  readonly half: Side | undefined
  readonly #bySide: Readonly<Record<Side, readonly Run[]>>

  constructor(texts: Texts, runs: readonly Run[], half?: Side) {
    const last = runs.at(-1)
    this.half = half
    this.texts = texts
    this.runs = runs
    this.count = last ? last.row + heightOf(last) : 0
    this.#bySide = {
      old: runs.filter((run) => isOn(run, 'old')),
      new: runs.filter((run) => isOn(run, 'new')),
    }
  }

  at(row: number): Row | undefined {
    const run = row < this.count ? runAt(this.runs, 'row', row) : undefined
    if (!run) return undefined
    const lineOn = (side: Side): number | undefined =>
      isOn(run, side) && !isHidden(run) && side === (this.half ?? side)
        ? run[side] + row - run.row
        : undefined
    return { run, old: lineOn('old'), new: lineOn('new') }
  }

  /** The row of a line, or of the fold that hides it. */
  rowOf(side: Side, line: number): number {
    const run = runAt(this.#bySide[side], side, line)
    return run ? run.row + Math.min(line - run[side], heightOf(run) - 1) : 0
  }

  /** Whether some of these lines are in a fold. */
  hides({ side, lines }: SideLines): boolean {
    const runs = this.#bySide[side]
    const upTo = (line: number): number => countWhile(runs, (run) => run[side] <= line)
    return runs.slice(Math.max(upTo(lines[0]) - 1, 0), upTo(lines[1])).some(({ kind }) => kind === 'fold')
  }

  /** The text of every row of `runs`. A fold's is empty. */
  lines(runs = this.runs): string[] {
    const lines: string[] = []
    for (const run of runs) {
      const side = this.half ?? (run.kind === 'removed' ? 'old' : 'new')
      const hasText = isOn(run, side) && !isHidden(run)
      for (let index = 0; index < heightOf(run); index++)
        lines.push(hasText ? this.texts[side].line(run[side] + index) : '')
    }
    return lines
  }

  /**
   * What a selection marks. A mark is on one side: the one given, or else the new one unless only removed lines are
   * selected. Rows of the other side at either end are left out.
   */
  rangeBetween(from: RowPoint, to: RowPoint, given?: Side): Range | undefined {
    const touched = this.runs.filter((run) => run.row <= to.row && run.row + heightOf(run) > from.row)
    const has = (kind: RunKind): boolean => touched.some((run) => run.kind === kind)
    const side = this.half ?? given ?? (has('removed') && !has('added') ? 'old' : 'new')
    const shown = touched.filter((run) => isOn(run, side) && !isHidden(run))
    const firstRun = shown[0]
    if (!firstRun) return undefined
    const gap = touched.find((run) => run.kind === 'gap' && run.row > firstRun.row)
    const lastRun = shown.findLast((run) => !gap || run.row < gap.row) ?? firstRun

    const firstRow = Math.max(from.row, firstRun.row)
    const lastRow = Math.min(to.row, lastRun.row + lastRun.count - 1)
    const lines: Lines = [firstRun[side] + firstRow - firstRun.row, lastRun[side] + lastRow - lastRun.row]
    const length = this.texts[side].line(lines[1]).length
    const start = firstRow === from.row && this.#spells(firstRow, side) ? from.column : 0
    const end = lastRow === to.row && this.#spells(lastRow, side) ? Math.min(to.column, length) : length
    return { side, lines, columns: start === 0 && end === length ? null : [start, end] }
  }

  /** With whitespace ignored, a row can stand for an old line that it does not spell, so its columns say nothing. */
  #spells(row: number, side: Side): boolean {
    const { old, new: fresh } = this.at(row) ?? {}
    return side === 'new' || !old || !fresh || this.texts.old.line(old) === this.texts.new.line(fresh)
  }
}
