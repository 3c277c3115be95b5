import { EditorState, type Extension, StateEffect, Text } from '@codemirror/state'
import { EditorView, highlightSpecialChars, keymap, type ViewUpdate } from '@codemirror/view'
import { Side, textOf } from '../../core/change/revision.ts'
import type { Rows } from '../../core/change/rows.ts'
import { INVISIBLE, showInvisible } from '../invisible-characters.ts'
import { afterPaint } from '../pauses.ts'
import type { SurfaceOptions } from '../surface.ts'
import { changeColours } from './changes.ts'
import { folds } from './folds.ts'
import { gutters } from './gutters.ts'
import { highlights, highlightsAt } from './highlights.ts'
import { moves } from './moves.ts'
import { notes } from './notes.ts'
import { isWholeFile, rowsField } from './rows-field.ts'
import { linePicking, selectedRange } from './selection.ts'
import { spaces } from './spaces.ts'
import { syntaxColours } from './syntax.ts'
import { wrapping } from './wrapping.ts'

/** Keeps the caret clear of the sticky file header, and of the toolbar under a selection. */
const SCROLL_MARGINS = { top: 56, bottom: 96 }

export interface PaneOptions extends SurfaceOptions {
  readonly isWholeFile: boolean
  readonly wraps: boolean
}

function leavingKeys(onLeave: SurfaceOptions['onLeave']): Extension {
  const leave = (view: EditorView, direction: 1 | -1): boolean => {
    const { main } = view.state.selection
    const next = view.moveVertically(main, direction > 0)
    const staysPut =
      view.coordsAtPos(next.head, next.assoc || 1)?.top === view.coordsAtPos(main.head, main.assoc || 1)?.top
    const edge = direction > 0 ? view.state.doc.lines : 1
    const isLeaving = main.empty && staysPut && view.state.doc.lineAt(main.head).number === edge
    if (isLeaving) onLeave(direction)
    return isLeaving
  }
  return keymap.of([
    { key: 'ArrowDown', run: (view) => leave(view, 1) },
    { key: 'ArrowUp', run: (view) => leave(view, -1) },
  ])
}

function reportSelection({ onSelect, onPoint }: SurfaceOptions): Extension {
  return EditorView.updateListener.of(({ state, selectionSet, transactions }: ViewUpdate) => {
    if (!selectionSet) return
    const range = selectedRange(state)
    onSelect(range)
    const wasClicked = transactions.some((transaction) => transaction.isUserEvent('select.pointer'))
    if (wasClicked && !range) onPoint(highlightsAt(state, state.selection.main.head)[0]?.id)
  })
}

/** An editor over rows: all of a unified diff, or one half of a split one. */
export function createPane(
  parent: HTMLElement,
  rows: Rows,
  options: PaneOptions,
  more: Extension,
): EditorView {
  const { file } = options
  const { half, texts } = rows
  const sides = half ? [half] : Side.options.filter((side) => textOf(file, side))
  const hasRemovals = file.hunks.some(([, removed]) => removed > 0)
  const coloured = sides.filter((side) => side === 'new' || half || hasRemovals).reverse()
  const label = `${half ? (half === 'old' ? 'Old text' : 'New text') : 'Text'} of ${file.path}`
  const extensions = [
    rowsField.init(() => rows),
    isWholeFile.of(options.isWholeFile),
    // Still editable to the browser, which gives a caret and adjustable touch handles, but with no on-screen keyboard.
    EditorState.readOnly.of(true),
    EditorView.contentAttributes.of({ 'aria-label': label, inputmode: 'none', tabindex: '0' }),
    EditorView.editorAttributes.of({ class: 'diff' }),
    options.wraps ? wrapping : [],
    EditorView.scrollMargins.of(() => SCROLL_MARGINS),
    reportSelection(options),
    gutters(sides, Math.max(texts.old.lineCount, texts.new.lineCount)),
    syntaxColours(
      new Map(coloured.map((side) => [side, side === 'old' ? (file.oldPath ?? file.path) : file.path])),
    ),
    changeColours,
    moves(file, options.onOpen),
    notes,
    highlights,
    highlightSpecialChars({ addSpecialChars: INVISIBLE, render: showInvisible }),
    spaces,
    folds(options.onUnfold),
    linePicking,
    leavingKeys(options.onLeave),
    more,
  ]
  // `Text.of` takes the lines as they are. A string would also be split at a lone `\r`, which git does not do.
  const view = new EditorView({
    parent,
    state: EditorState.create({ doc: Text.of(rows.lines()), extensions }),
  })
  afterPaint()
    .then(() => import('./caret-keys.ts'))
    .then(({ caretKeys }) => view.dispatch({ effects: StateEffect.appendConfig.of(caretKeys) }))
    // The browser's own caret keys do nearly as well.
    .catch(() => {})
  return view
}
