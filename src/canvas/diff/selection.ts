import { EditorSelection, type EditorState, type Extension, StateEffect, StateField } from '@codemirror/state'
import { type EditorView, keymap } from '@codemirror/view'
import type { Range } from '../../core/anchors/anchor.ts'
import type { Side } from '../../core/change/revision.ts'
import type { RowPoint } from '../../core/change/rows.ts'
import { rowsField } from './rows-field.ts'

/** Whole lines were picked. Unlike a text selection, that can name a side, and can be one empty line. */
interface Pick {
  readonly side: Side | undefined
}

const setPick = StateEffect.define<Pick>()

const pickField = StateField.define<Pick | undefined>({
  create: () => undefined,
  update: (pick, { effects, selection }) =>
    effects.find((effect) => effect.is(setPick))?.value ?? (selection ? undefined : pick),
})

function pointAt({ doc }: EditorState, pos: number): RowPoint {
  const line = doc.lineAt(pos)
  return { row: line.number - 1, column: pos - line.from }
}

function wholeLines(state: EditorState, from: number, to: number, side?: Side): Range | undefined {
  const start = pointAt(state, state.doc.lineAt(from).from)
  return state.field(rowsField).rangeBetween(start, pointAt(state, state.doc.lineAt(to).to), side)
}

/** What the selection would mark. Undefined for a bare caret. */
export function selectedRange(state: EditorState): Range | undefined {
  const { from, to, empty } = state.selection.main
  const pick = state.field(pickField)
  if (pick) return wholeLines(state, from, to, pick.side)
  if (empty) return undefined
  // A selection that ends at the start of a line, or starts at the end of one, does not mean that line.
  const end = state.doc.lineAt(to).from === to ? to - 1 : to
  const first = state.doc.lineAt(from)
  const start = first.to === from && first.length > 0 && from < end ? from + 1 : from
  const range = state.field(rowsField).rangeBetween(pointAt(state, start), pointAt(state, end))
  const isEmpty = range?.columns && range.lines[0] === range.lines[1] && range.columns[0] === range.columns[1]
  return isEmpty ? undefined : range
}

export function caretLine(state: EditorState): Range | undefined {
  const { head } = state.selection.main
  return wholeLines(state, head, head)
}

/** Selects the lines from the one at `anchor` to the one at `head`. */
export function pickLines(view: EditorView, anchor: number, head: number, side?: Side): void {
  const [start, end] = [view.state.doc.lineAt(anchor), view.state.doc.lineAt(head)]
  const selection =
    end.from >= start.from
      ? EditorSelection.range(start.from, end.to)
      : EditorSelection.range(start.to, end.from)
  view.dispatch({ selection, effects: setPick.of({ side }), userEvent: 'select' })
}

function pickSelectedLines(view: EditorView): boolean {
  const { anchor, head } = view.state.selection.main
  pickLines(view, anchor, head)
  return true
}

/** While lines are picked, Shift with an arrow takes in one more line rather than one more row of characters. */
function extendPick(view: EditorView, by: 1 | -1): boolean {
  const { doc, selection } = view.state
  const pick = view.state.field(pickField)
  if (!pick) return false
  const number = Math.min(Math.max(doc.lineAt(selection.main.head).number + by, 1), doc.lines)
  pickLines(view, selection.main.anchor, doc.line(number).from, pick.side)
  view.dispatch({ scrollIntoView: true })
  return true
}

export const linePicking: Extension = [
  pickField,
  keymap.of([
    { key: 'Space', run: pickSelectedLines },
    { key: 'Shift-ArrowDown', run: (view) => extendPick(view, 1) },
    { key: 'Shift-ArrowUp', run: (view) => extendPick(view, -1) },
  ]),
]
