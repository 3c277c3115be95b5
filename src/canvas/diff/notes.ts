import type { EditorState, Extension } from '@codemirror/state'
import { Decoration, type EditorView, WidgetType } from '@codemirror/view'
import type { Side } from '../../core/change/revision.ts'
import { type Decorations, decorateViewport } from './decorate.ts'
import { fileMoves, moveOfLine } from './moves.ts'
import { drawnRows, isWholeFile, rowsField } from './rows-field.ts'

interface Note {
  readonly text: string
  readonly onClick?: () => void
}

/** What there is to say at the end of a changed line. */
export function notesOf(state: EditorState, side: Side, line: number): Note[] {
  const text = state.field(rowsField).texts[side]
  const moves = state.facet(fileMoves)
  const move = moveOfLine(state, side, line)
  const notes: Note[] = []
  if (moves && move?.line === line) {
    const { path } = move.other
    const place = path === moves.file.path ? 'line ' : `${path.slice(path.lastIndexOf('/') + 1)}:`
    notes.push({
      text: `  moved ${side === 'old' ? 'to' : 'from'} ${place}${move.other.line}`,
      onClick: () => moves.open(move),
    })
  }
  if (line === text.lineCount && text.lacksFinalNewline) notes.push({ text: '  no line end' })
  return notes
}

class NoteWidget extends WidgetType {
  readonly #note: Note

  constructor(note: Note) {
    super()
    this.#note = note
  }

  override eq(other: NoteWidget): boolean {
    return other.#note.text === this.#note.text
  }

  toDOM(): HTMLElement {
    const { text, onClick } = this.#note
    const note = document.createElement(onClick ? 'a' : 'span')
    return Object.assign(note, { className: 'line-note', textContent: text, onclick: onClick })
  }
}

function* decorate(view: EditorView): Decorations {
  if (view.state.facet(isWholeFile)) return
  for (const row of drawnRows(view)) {
    const side = row.run.kind === 'removed' ? 'old' : 'new'
    for (const note of row.run.hunk ? notesOf(view.state, side, row[side] ?? 0) : [])
      yield Decoration.widget({ widget: new NoteWidget(note), side: 1 }).range(row.line.to)
  }
}

export const notes: Extension = decorateViewport(decorate)
