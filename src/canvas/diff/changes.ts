import type { Extension } from '@codemirror/state'
import { Decoration, type EditorView } from '@codemirror/view'
import { changedWordsOfLine } from '../../core/change/changed-words.ts'
import type { Side } from '../../core/change/revision.ts'
import { type Decorations, decorateViewport } from './decorate.ts'
import { moveAt } from './moves.ts'
import { drawnRows, isWholeFile, rowsField } from './rows-field.ts'

const ROW_STYLES = {
  added: Decoration.line({ class: 'row-added' }),
  removed: Decoration.line({ class: 'row-removed' }),
  blank: Decoration.line({ class: 'row-blank' }),
}
const CHANGED_WORD = Decoration.mark({ class: 'changed-word' })

function* decorate(view: EditorView): Decorations {
  if (view.state.facet(isWholeFile)) return
  const { texts } = view.state.field(rowsField)
  for (const row of drawnRows(view)) {
    const { kind, hunk } = row.run
    const { from } = row.line
    if (kind !== 'added' && kind !== 'removed' && kind !== 'blank') continue
    yield ROW_STYLES[kind].range(from)
    const side: Side = kind === 'added' ? 'new' : 'old'
    const line = row[side]
    if (!hunk || line === undefined || moveAt(view.state, row)) continue
    for (const [start, end] of changedWordsOfLine(hunk, texts, side, line))
      yield CHANGED_WORD.range(from + start, from + end)
  }
}

/** Colours added and removed rows, and the words in them that changed. */
export const changeColours: Extension = decorateViewport(decorate)
