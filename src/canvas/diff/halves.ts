import type { Extension } from '@codemirror/state'
import { EditorView, keymap } from '@codemirror/view'

/**
 * Keeps the halves of a split view level. Rows that are drawn have one height in both, but each editor guesses the
 * height of the rest from its own text. So the old half is shifted until its rows meet the new half's on the screen.
 */
export function levelHalves(old: EditorView, fresh: EditorView): void {
  const middle = fresh.lineBlockAtHeight(innerHeight / 2 - fresh.documentTop)
  const row = fresh.state.doc.lineAt(middle.from).number
  if (old.state.doc.lines !== fresh.state.doc.lines) return
  const shift = `${Math.round(middle.top - old.lineBlockAt(old.state.doc.line(row).from).top)}px`
  if (old.dom.style.top === shift) return
  old.dom.style.top = shift
  old.requestMeasure()
}

/** With wrapping off, the halves scroll sideways as one. */
export function scrollAlong(other: () => EditorView | undefined): Extension {
  let echo: number | undefined
  return EditorView.domEventObservers({
    scroll({ target }, { scrollDOM }) {
      const twin = other()?.scrollDOM
      if (target !== scrollDOM || !twin || echo === scrollDOM.scrollLeft) return
      echo = scrollDOM.scrollLeft
      // The half with the shorter lines stops early, and must not pull the other back.
      const isHeldBack = echo < twin.scrollLeft && echo >= scrollDOM.scrollWidth - scrollDOM.clientWidth - 1
      if (!isHeldBack) twin.scrollLeft = echo
    },
  })
}

/** `\` takes the caret to the same row of the other half. */
export function crossingKey(other: () => EditorView | undefined): Extension {
  const cross = ({ state }: EditorView): boolean => {
    const across = other()
    const row = state.doc.lineAt(state.selection.main.head).number
    across?.dispatch({ selection: { anchor: across.state.doc.line(row).from } })
    across?.focus()
    return across !== undefined
  }
  return keymap.of([{ key: '\\', run: cross }])
}
