import type { Extension } from '@codemirror/state'
import { Decoration, type EditorView, keymap, WidgetType } from '@codemirror/view'
import type { Run, SideLines } from '../../core/change/rows.ts'
import { countOf } from '../../core/words.ts'
import { type Decorations, decorateViewport } from './decorate.ts'
import { drawnRows, rowAtPos, rowsField } from './rows-field.ts'

const STEP = 20

export type Unfold = (lines: SideLines) => void

function linesOf(run: Run, from = 0, to = run.count): SideLines {
  return { side: 'new', lines: [run.new + from, run.new + to - 1] }
}

class FoldWidget extends WidgetType {
  readonly #run: Run
  readonly #isLast: boolean
  readonly #unfold: Unfold

  constructor(run: Run, isLast: boolean, unfold: Unfold) {
    super()
    this.#run = run
    this.#isLast = isLast
    this.#unfold = unfold
  }

  override eq(other: FoldWidget): boolean {
    return other.#run.new === this.#run.new && other.#run.count === this.#run.count
  }

  toDOM(): HTMLElement {
    const run = this.#run
    const bar = Object.assign(document.createElement('span'), { className: 'fold' })
    if (run.kind === 'gap') {
      bar.append(`${countOf(run.count, 'line')} that the patch does not show`)
      return bar
    }
    bar.append(this.#button(`Show ${countOf(run.count, 'unchanged line')}`, linesOf(run)))
    if (run.count <= 2 * STEP) return bar
    if (run.row > 0) bar.append(this.#button(`↓ First ${STEP}`, linesOf(run, 0, STEP)))
    if (!this.#isLast) bar.append(this.#button(`↑ Last ${STEP}`, linesOf(run, run.count - STEP)))
    return bar
  }

  #button(label: string, lines: SideLines): HTMLButtonElement {
    const button = Object.assign(document.createElement('button'), {
      type: 'button',
      textContent: label,
      tabIndex: -1,
    })
    button.addEventListener('click', () => this.#unfold(lines))
    return button
  }
}

const FOLD_ROW = Decoration.line({ class: 'row-fold' })

/** Draws the rows that stand for hidden lines. A click, or Enter on the row, asks for them. */
export function folds(unfold: Unfold): Extension {
  function* decorate(view: EditorView): Decorations {
    const { runs, half } = view.state.field(rowsField)
    for (const { run, line } of drawnRows(view)) {
      if (run.kind !== 'fold' && run.kind !== 'gap') continue
      yield FOLD_ROW.range(line.from)
      if (half === 'old') continue
      yield Decoration.widget({ widget: new FoldWidget(run, run === runs.at(-1), unfold), side: 1 }).range(
        line.from,
      )
    }
  }
  const unfoldAtCaret = ({ state }: EditorView): boolean => {
    const run = rowAtPos(state, state.selection.main.head)?.run
    if (run?.kind === 'fold') unfold(linesOf(run))
    return true
  }
  return [decorateViewport(decorate), keymap.of([{ key: 'Enter', run: unfoldAtCaret }])]
}
