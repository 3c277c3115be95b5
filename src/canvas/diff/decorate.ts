import type { Range as CodeRange, Extension, StateField } from '@codemirror/state'
import {
  Decoration,
  type DecorationSet,
  type EditorView,
  ViewPlugin,
  type ViewUpdate,
} from '@codemirror/view'
import { rowsField } from './rows-field.ts'

export type Decorations = Iterable<CodeRange<Decoration>>

/** Decorates only what is drawn, so the cost does not grow with the file. Runs again when one of `inputs` changes. */
export function decorateViewport(
  decorate: (view: EditorView) => Decorations,
  ...inputs: Array<StateField<unknown>>
): Extension {
  const build = (view: EditorView): DecorationSet => Decoration.set([...decorate(view)], true)
  return ViewPlugin.define(
    (view) => ({
      decorations: build(view),
      update({ view, state, startState, viewportChanged }: ViewUpdate): void {
        const hasNewInput = [rowsField, ...inputs].some(
          (field) => state.field(field) !== startState.field(field),
        )
        if (viewportChanged || hasNewInput) this.decorations = build(view)
      },
    }),
    { decorations: (plugin) => plugin.decorations },
  )
}
