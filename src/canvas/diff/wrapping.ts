import { countColumn, type EditorState, type Extension } from '@codemirror/state'
import { Decoration, EditorView } from '@codemirror/view'
import { spanOf } from '../../core/change/hunks.ts'
import { type Decorations, decorateViewport } from './decorate.ts'
import { notesOf } from './notes.ts'
import { type DrawnRow, drawnRows, rowsField } from './rows-field.ts'

/** CodeMirror draws only part of a longer line, so there is no height to match. */
const MAX_TWIN_CHARS = 10_000
const MAX_INDENT = 16

/** The rest of a wrapped line starts a little further in than the line does. */
function indentOf(text: string, { tabSize }: EditorState): string {
  return `${Math.min(countColumn(/^[ \t]*/.exec(text)?.[0] ?? '', tabSize), MAX_INDENT) + 2}ch`
}

/** What the other half of a split view shows in this row. */
function twinOf({ run, line }: DrawnRow, state: EditorState): string {
  const { half, texts } = state.field(rowsField)
  if (!half || run.kind === 'fold' || run.kind === 'gap') return ''
  const other = half === 'old' ? 'new' : 'old'
  const above = run.kind === 'blank' && run.hunk ? spanOf(run.hunk, half)[1] : 0
  const index = above + line.number - 1 - run.row
  const [start, count] = run.hunk ? spanOf(run.hunk, other) : [run[other], run.count]
  if (index >= count) return ''
  const notes = run.hunk ? notesOf(state, other, start + index) : []
  return texts[other].line(start + index) + notes.map(({ text }) => text).join('')
}

function* decorate(view: EditorView): Decorations {
  for (const row of drawnRows(view)) {
    const { text, from } = row.line
    const style = `--indent: ${indentOf(text, view.state)}`
    const twin = twinOf(row, view.state)
    const hasTwin = twin !== '' && twin !== text && twin.length <= MAX_TWIN_CHARS
    const attributes = hasTwin && {
      'data-twin': twin,
      style: `${style}; --twin-indent: ${indentOf(twin, view.state)}`,
    }
    yield Decoration.line({ attributes: attributes || { style } }).range(from)
  }
}

/** Wraps long lines. In a split view each row holds the other half's text unseen, so that both have one height. */
export const wrapping: Extension = [EditorView.lineWrapping, decorateViewport(decorate)]
