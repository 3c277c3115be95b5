import type { Extension } from '@codemirror/state'
import { Decoration, type EditorView } from '@codemirror/view'
import { changedWords, type Stretch } from '../core/change/changed-words.ts'
import type { Side } from '../core/change/revision.ts'
import type { Rows, Run } from '../core/change/rows.ts'
import { type Decorations, decorateViewport } from './decorate.ts'
import { type DrawnRow, drawnRows, isWholeFile, rowsField } from './rows-field.ts'

/** Longer hunks are rewrites, in which changed words say nothing. */
const MAX_LINES_TO_REFINE = 200

const ROW_STYLES = {
  added: Decoration.line({ class: 'row-added' }),
  removed: Decoration.line({ class: 'row-removed' }),
}
const CHANGED_WORD = Decoration.mark({ class: 'changed-word' })

const refined = new WeakMap<Run, Record<Side, Stretch[]>>()

/** The changed words of a removed or added run, as offsets from its start. */
function wordsOf(view: EditorView, rows: Rows, run: Run): Stretch[] {
  const removed = run.kind === 'removed' ? run : rows.at(run.row - 1)?.run
  const added = run.kind === 'added' ? run : rows.at(run.row + run.count)?.run
  if (removed?.kind !== 'removed' || added?.kind !== 'added') return []
  if (removed.count + added.count > MAX_LINES_TO_REFINE) return []
  const { doc } = view.state
  const textOf = ({ row, count }: Run): string =>
    doc.sliceString(doc.line(row + 1).from, doc.line(row + count).to)
  const words = refined.get(removed) ?? changedWords(textOf(removed), textOf(added))
  refined.set(removed, words)
  return run === removed ? words.old : words.new
}

function* wordsIn(view: EditorView, { run, line }: DrawnRow): Decorations {
  const start = view.state.doc.line(run.row + 1).from
  for (const [from, to] of wordsOf(view, view.state.field(rowsField), run)) {
    const [left, right] = [Math.max(start + from, line.from), Math.min(start + to, line.to)]
    if (left < right) yield CHANGED_WORD.range(left, right)
  }
}

function endNote(rows: Rows, row: DrawnRow, side: Side): string | undefined {
  const text = rows.texts[side]
  return row[side] === text.lineCount && text.lacksFinalNewline ? 'no line end' : undefined
}

function* decorate(view: EditorView): Decorations {
  if (view.state.facet(isWholeFile)) return
  const rows = view.state.field(rowsField)
  for (const row of drawnRows(view)) {
    const { kind } = row.run
    if (kind !== 'added' && kind !== 'removed') continue
    yield ROW_STYLES[kind].range(row.line.from)
    yield* wordsIn(view, row)
    const note = endNote(rows, row, kind === 'added' ? 'new' : 'old')
    if (note) yield Decoration.line({ attributes: { 'data-end': note } }).range(row.line.from)
  }
}

/** Colours added and removed rows, and the words in them that changed. */
export const changeColours: Extension = decorateViewport(decorate)
