import { type EditorState, type Extension, StateEffect, StateField } from '@codemirror/state'
import { Decoration, type DecorationSet, EditorView, WidgetType } from '@codemirror/view'

/** Pixels to leave under each of some rows. */
type Spaces = ReadonlyMap<number, number>

export const setSpaces = StateEffect.define<Spaces>()

class SpaceWidget extends WidgetType {
  readonly height: number

  constructor(height: number) {
    super()
    this.height = height
  }

  override get estimatedHeight(): number {
    return this.height
  }

  override eq(other: SpaceWidget): boolean {
    return other.height === this.height
  }

  toDOM(): HTMLElement {
    const space = document.createElement('div')
    space.style.height = `${this.height}px`
    return space
  }
}

function decorate({ doc }: EditorState, heights: Spaces): DecorationSet {
  const widgets = [...heights].map(([row, height]) =>
    Decoration.widget({ widget: new SpaceWidget(height), block: true, side: 1 }).range(doc.line(row + 1).to),
  )
  return Decoration.set(widgets, true)
}

export const spaces: Extension = StateField.define<DecorationSet>({
  create: () => Decoration.none,
  update(widgets, { effects, state, changes }) {
    const heights = effects.find((effect) => effect.is(setSpaces))?.value
    return heights ? decorate(state, heights) : widgets.map(changes)
  },
  provide: (field) => EditorView.decorations.from(field),
})
