import type { Extension } from '@codemirror/state'
import { type BlockInfo, type EditorView, GutterMarker, gutter } from '@codemirror/view'
import type { Side } from '../../core/change/revision.ts'
import type { RunKind } from '../../core/change/rows.ts'
import { moveAt } from './moves.ts'
import { isWholeFile, rowAtPos, rowsField } from './rows-field.ts'
import { pickLines } from './selection.ts'

const SIGNS: Partial<Record<RunKind, string>> = { added: '+', removed: '−' }

class Cell extends GutterMarker {
  readonly text: string
  override readonly elementClass: string

  constructor(text: string, kind: RunKind | 'moved') {
    super()
    this.text = text
    this.elementClass = `cell-${kind}`
  }

  override eq(other: Cell): boolean {
    return other.text === this.text && other.elementClass === this.elementClass
  }

  override toDOM(): Node {
    return document.createTextNode(this.text)
  }
}

/** A press on a number picks its line; dragging or Shift picks more. */
function startPicking(view: EditorView, block: BlockInfo, event: Event, column: Side | undefined): boolean {
  const row = rowAtPos(view.state, block.from)
  if (!(event instanceof MouseEvent) || event.button !== 0 || (row?.old ?? row?.new) === undefined)
    return false
  const side = column && row?.[column] !== undefined ? column : undefined
  const anchor = event.shiftKey && view.hasFocus ? view.state.selection.main.anchor : block.from
  pickLines(view, anchor, block.from, side)
  view.focus()

  const drag = new AbortController()
  const follow = ({ clientY }: MouseEvent): void =>
    pickLines(view, anchor, view.lineBlockAtHeight(clientY - view.documentTop).from, side)
  window.addEventListener('mousemove', follow, { signal: drag.signal })
  window.addEventListener('mouseup', () => drag.abort(), { signal: drag.signal })
  return true
}

function column(side: Side | undefined, widest: string): Extension {
  return gutter({
    class: side ? `gutter-number gutter-${side}` : 'gutter-sign',
    lineMarker({ state }, block) {
      const row = rowAtPos(state, block.from)
      if (!row) return null
      const kind = state.facet(isWholeFile) ? 'same' : row.run.kind
      return new Cell(side ? `${row[side] ?? ''}` : (SIGNS[kind] ?? ''), moveAt(state, row) ? 'moved' : kind)
    },
    lineMarkerChange: ({ state, startState }) => state.field(rowsField) !== startState.field(rowsField),
    initialSpacer: () => new Cell(widest, 'same'),
    domEventHandlers: { mousedown: (view, block, event) => startPicking(view, block, event, side) },
  })
}

/** Line numbers for each of `sides`, wide enough for `lastLine`, and the sign of each changed row. */
export function gutters(sides: readonly Side[], lastLine: number): Extension {
  const widest = '0'.repeat(Math.max(3, `${lastLine}`.length))
  return [sides.map((side) => column(side, widest)), column(undefined, '+')]
}
