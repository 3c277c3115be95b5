import { type EditorState, Facet, type Line, StateEffect, StateField } from '@codemirror/state'
import type { EditorView } from '@codemirror/view'
import type { Range } from '../../core/anchors/anchor.ts'
import type { Side } from '../../core/change/revision.ts'
import { type Row, Rows } from '../../core/change/rows.ts'
import { SourceText } from '../../core/change/source-text.ts'

/** Comes with the change that makes the document match these rows. */
export const setRows = StateEffect.define<Rows>()

/** What each line of the document is. Row `n` is line `n + 1`. */
export const rowsField = StateField.define<Rows>({
  create: () => new Rows({ old: SourceText.empty, new: SourceText.empty }, []),
  update: (rows, { effects }) => effects.find((effect) => effect.is(setRows))?.value ?? rows,
})

/** True for a file that is read whole: its lines are not shown as added. */
export const isWholeFile = Facet.define<boolean, boolean>({ combine: (values) => values.includes(true) })

export function rowAtPos(state: EditorState, pos: number): Row | undefined {
  return state.field(rowsField).at(state.doc.lineAt(pos).number - 1)
}

export function lineOf(state: EditorState, side: Side, line: number): Line {
  return state.doc.line(state.field(rowsField).rowOf(side, line) + 1)
}

/** Where a range starts and ends in the document. Rows of the other side may lie in between. */
export function extentOf(state: EditorState, { side, lines, columns }: Range): { from: number; to: number } {
  const first = lineOf(state, side, lines[0])
  const last = lineOf(state, side, lines[1])
  if (!columns) return { from: first.from, to: last.to }
  return { from: Math.min(first.from + columns[0], first.to), to: Math.min(last.from + columns[1], last.to) }
}

export interface DrawnRow extends Row {
  readonly line: Line
  /** The part of the line that is drawn, which for a very long one is not all of it. */
  readonly from: number
  readonly to: number
}

export function* drawnRows({ state, viewport, visibleRanges }: EditorView): Generator<DrawnRow> {
  const rows = state.field(rowsField)
  const last = state.doc.lineAt(viewport.to).number
  for (let number = state.doc.lineAt(viewport.from).number; number <= last; number++) {
    const line = state.doc.line(number)
    const row = rows.at(number - 1)
    const parts = visibleRanges.filter(({ from, to }) => from <= line.to && to >= line.from)
    const from = Math.max(line.from, parts[0]?.from ?? line.from)
    if (row) yield { ...row, line, from, to: Math.min(line.to, parts.at(-1)?.to ?? line.from) }
  }
}
