import { standardKeymap } from '@codemirror/commands'
import { type ChangeSpec, EditorState, type Extension, Text } from '@codemirror/state'
import { BlockType, EditorView, keymap, type ViewUpdate } from '@codemirror/view'
import type { Range } from '../core/anchors/anchor.ts'
import { type FileChange, Side, textOf } from '../core/change/revision.ts'
import type { Rows, Texts } from '../core/change/rows.ts'
import { changeColours } from './changes.ts'
import { folds, type Unfold } from './folds.ts'
import { gutters } from './gutters.ts'
import { type Highlight, highlights, highlightsAt, setHighlights } from './highlights.ts'
import { invisibles } from './invisibles.ts'
import { extentOf, isWholeFile, lineOf, rowAtPos, rowsField, setRows } from './rows-field.ts'
import { caretLine, linePicking, pickLines, selectedRange } from './selection.ts'
import { type Space, setSpaces, spaces } from './spaces.ts'
import { syntaxColours } from './syntax.ts'
import './diff-view.css'

/** Keeps what is scrolled to clear of the sticky file header, and of the toolbar under a selection. */
const SCROLL_MARGINS = { top: 42, bottom: 96 }

export interface DiffViewOptions {
  readonly parent: HTMLElement
  readonly file: FileChange
  readonly rows: Rows
  readonly isWholeFile: boolean
  readonly onUnfold: Unfold
  readonly onSelect: (range: Range | undefined) => void
  /** A click put the caret in these highlights, the narrowest first. */
  readonly onPoint: (highlights: readonly Highlight[]) => void
  /** Lines have moved, so positions have to be asked for again. */
  readonly onLayout: () => void
  /** The caret tried to go past the first or the last row. */
  readonly onLeave: (direction: 1 | -1) => void
}

/** The smallest change from one list of lines to another, so that the caret and the scroll position hold. */
function changeBetween(doc: Text, lines: string[]): ChangeSpec {
  const before = doc.toJSON()
  const most = Math.min(before.length, lines.length) - 1
  let head = 0
  while (head < most && before[head] === lines[head]) head++
  let tail = 0
  while (head + tail < most && before.at(-1 - tail) === lines.at(-1 - tail)) tail++
  const insert = Text.of(lines.slice(head, lines.length - tail))
  return { from: doc.line(head + 1).from, to: doc.line(doc.lines - tail).to, insert }
}

function leavingKeys(onLeave: DiffViewOptions['onLeave']): Extension {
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

/** One file's diff, in which text can be selected but not changed. It grows to its height, and an ancestor scrolls. */
export class DiffView {
  readonly #view: EditorView

  constructor(options: DiffViewOptions) {
    const { file, rows } = options
    const sides = Side.options.filter((side) => textOf(file, side))
    const report = ({ state, selectionSet, geometryChanged, transactions }: ViewUpdate): void => {
      if (geometryChanged) options.onLayout()
      if (!selectionSet) return
      const range = selectedRange(state)
      options.onSelect(range)
      const wasClicked = transactions.some((transaction) => transaction.isUserEvent('select.pointer'))
      if (wasClicked && !range) options.onPoint(highlightsAt(state, state.selection.main.head))
    }
    const extensions = [
      rowsField.init(() => rows),
      isWholeFile.of(options.isWholeFile),
      // Still editable to the browser, which gives a caret and adjustable touch handles, but with no on-screen keyboard.
      EditorState.readOnly.of(true),
      EditorView.contentAttributes.of({ 'aria-label': `Text of ${file.path}`, inputmode: 'none' }),
      EditorView.editorAttributes.of({ class: 'diff' }),
      EditorView.lineWrapping,
      EditorView.scrollMargins.of(() => SCROLL_MARGINS),
      EditorView.updateListener.of(report),
      gutters(sides, Math.max(rows.texts.old.lineCount, rows.texts.new.lineCount)),
      syntaxColours({ old: file.oldPath ?? file.path, new: file.path }),
      changeColours,
      highlights,
      invisibles,
      spaces,
      folds(options.onUnfold),
      linePicking,
      leavingKeys(options.onLeave),
      keymap.of(standardKeymap),
    ]
    // `Text.of` takes the lines as they are. A string would also be split at a lone `\r`, which git does not do.
    const state = EditorState.create({ doc: Text.of(rows.lines()), extensions })
    this.#view = new EditorView({ parent: options.parent, state })
  }

  setRows(rows: Rows): void {
    const { state } = this.#view
    if (rows === state.field(rowsField)) return
    this.#view.dispatch({ changes: changeBetween(state.doc, rows.lines()), effects: setRows.of(rows) })
  }

  setHighlights(list: readonly Highlight[]): void {
    this.#view.dispatch({ effects: setHighlights.of(list) })
  }

  setSpaces(list: readonly Space[]): void {
    this.#view.dispatch({ effects: setSpaces.of(list) })
  }

  get texts(): Texts {
    return this.#view.state.field(rowsField).texts
  }

  get hasFocus(): boolean {
    return this.#view.hasFocus
  }

  /** The line that the caret is on. */
  get caretLine(): Range | undefined {
    return caretLine(this.#view.state)
  }

  /** Whether the selection was made upwards, so that its moving end is its start. */
  get isSelectingUp(): boolean {
    const { anchor, head } = this.#view.state.selection.main
    return this.#view.state.doc.lineAt(head).number < this.#view.state.doc.lineAt(anchor).number
  }

  /** Pixels from the top of the view to the top of a range's first line. */
  topOf({ side, lines }: Range): number {
    return this.#view.lineBlockAt(lineOf(this.#view.state, side, lines[0]).from).top
  }

  /** Pixels from the top of the view to the bottom of a range's last line, above any space under it. */
  bottomOf({ side, lines }: Range): number {
    const block = this.#view.lineBlockAt(lineOf(this.#view.state, side, lines[1]).from)
    const parts = Array.isArray(block.type) ? block.type : []
    return (parts.find((part) => part.type === BlockType.Text) ?? block).bottom
  }

  /** The line at a height in the window, unless the view starts below it. For a fold, the first line that it hides. */
  lineAt(y: number): Range | undefined {
    const height = y - this.#view.documentTop
    const row = height > 0 && rowAtPos(this.#view.state, this.#view.lineBlockAtHeight(height).from)
    if (!row) return undefined
    const side = row.run.kind === 'removed' ? 'old' : 'new'
    const line = row[side] ?? row.run[side]
    return { side, lines: [line, line], columns: null }
  }

  scrollTo(range: Range, align: 'start' | 'center' | 'nearest'): void {
    const { from } = extentOf(this.#view.state, range)
    this.#view.dispatch({ effects: EditorView.scrollIntoView(from, { y: align, yMargin: 0 }) })
  }

  /** Takes the keyboard, with the caret where it was unless a place is given. */
  focus(at?: Range | 'first' | 'last'): void {
    const { state } = this.#view
    if (at === 'first' || at === 'last') {
      const anchor = state.doc.line(at === 'first' ? 1 : state.doc.lines).from
      this.#view.dispatch({ selection: { anchor }, scrollIntoView: true })
    } else if (at) {
      this.#view.dispatch({ selection: { anchor: extentOf(state, at).from } })
    }
    this.#view.focus()
  }

  select({ side, lines }: Range): void {
    const { state } = this.#view
    pickLines(this.#view, lineOf(state, side, lines[0]).from, lineOf(state, side, lines[1]).from, side)
  }

  clearSelection(): void {
    const { state } = this.#view
    if (selectedRange(state)) this.#view.dispatch({ selection: { anchor: state.selection.main.head } })
  }

  destroy(): void {
    this.#view.destroy()
  }
}
