import { type EditorState, type Extension, Facet } from '@codemirror/state'
import { Decoration, type EditorView, keymap } from '@codemirror/view'
import type { FileChange, Move, Side } from '../../core/change/revision.ts'
import type { Row } from '../../core/change/rows.ts'
import { countWhile } from '../../core/order.ts'
import type { SurfaceOptions } from '../surface.ts'
import { type Decorations, decorateViewport } from './decorate.ts'
import { drawnRows, rowAtPos } from './rows-field.ts'

const MOVED = Decoration.line({ class: 'row-moved' })

interface Moves {
  readonly file: FileChange
  /** Goes to the other place of some moved lines. */
  open(move: Move): void
}

export const fileMoves = Facet.define<Moves, Moves | undefined>({ combine: ([first]) => first })

export function moveOfLine(state: EditorState, side: Side, line: number): Move | undefined {
  const moves = state.facet(fileMoves)?.file.moves ?? []
  const move =
    moves[countWhile(moves, (each) => (each.side === side ? each.line <= line : each.side === 'old')) - 1]
  return move?.side === side && line < move.line + move.count ? move : undefined
}

export function moveAt(state: EditorState, row: Row | undefined): Move | undefined {
  const side = row?.run.kind === 'removed' ? 'old' : 'new'
  return row?.run.hunk && moveOfLine(state, side, row[side] ?? 0)
}

function* decorate(view: EditorView): Decorations {
  for (const row of drawnRows(view)) if (moveAt(view.state, row)) yield MOVED.range(row.line.from)
}

/** Shows lines that were moved in a colour of their own. Enter on one goes to their other place. */
export function moves(file: FileChange, onOpen: SurfaceOptions['onOpen']): Extension {
  const open = ({ side, count, other: { path, line } }: Move): void =>
    onOpen(path, { side: side === 'old' ? 'new' : 'old', lines: [line, line + count - 1], columns: null })
  const openAtCaret = ({ state }: EditorView): boolean => {
    const move = moveAt(state, rowAtPos(state, state.selection.main.head))
    if (move) open(move)
    return move !== undefined
  }
  return [
    fileMoves.of({ file, open }),
    decorateViewport(decorate),
    keymap.of([{ key: 'Enter', run: openAtCaret }]),
  ]
}
