import { type EditorState, type Extension, StateEffect, StateField } from '@codemirror/state'
import { Decoration, type DecorationSet, EditorView, WidgetType } from '@codemirror/view'
import type { Range } from '../core/anchors/anchor.ts'
import { lineOf, rowsField } from './rows-field.ts'

/** Room to leave under a range's last line, for a card that is drawn over it. */
export interface Space {
  readonly range: Range
  readonly height: number
}

export const setSpaces = StateEffect.define<readonly Space[]>()

const spacesField = StateField.define<readonly Space[]>({
  create: () => [],
  update: (spaces, { effects }) => effects.find((effect) => effect.is(setSpaces))?.value ?? spaces,
})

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

function decorate(state: EditorState): DecorationSet {
  const heights = new Map<number, number>()
  for (const { range, height } of state.field(spacesField)) {
    const { to } = lineOf(state, range.side, range.lines[1])
    heights.set(to, (heights.get(to) ?? 0) + height)
  }
  const widgets = [...heights].map(([pos, height]) =>
    Decoration.widget({ widget: new SpaceWidget(height), block: true, side: 1 }).range(pos),
  )
  return Decoration.set(widgets, true)
}

export const spaces: Extension = [
  spacesField,
  EditorView.decorations.compute([spacesField, rowsField], decorate),
]
