import { type EditorState, type Extension, StateEffect, StateField } from '@codemirror/state'
import { Decoration, type EditorView } from '@codemirror/view'
import type { Highlight } from '../surface.ts'
import { type Decorations, decorateViewport } from './decorate.ts'
import { type DrawnRow, drawnRows, extentOf, rowsField } from './rows-field.ts'

export const setHighlights = StateEffect.define<readonly Highlight[]>()

const highlightsField = StateField.define<readonly Highlight[]>({
  create: () => [],
  update: (highlights, { effects }) =>
    effects.find((effect) => effect.is(setHighlights))?.value ?? highlights,
})

function* decorateRow({ range, look, colour, label }: Highlight, row: DrawnRow): Decorations {
  const number = row[range.side]
  if (number === undefined || number < range.lines[0] || number > range.lines[1]) return
  const { line } = row
  const spec = {
    class: `highlight-${look}`,
    attributes: colour ? { style: `--highlight: ${colour}` } : undefined,
  }
  if (label && number === range.lines[0])
    yield Decoration.line({ attributes: { ...spec.attributes, 'data-label': label } }).range(line.from)
  if (!range.columns) {
    yield Decoration.line(spec).range(line.from)
    return
  }
  const from = line.from + (number === range.lines[0] ? range.columns[0] : 0)
  const to = number === range.lines[1] ? Math.min(line.from + range.columns[1], line.to) : line.to
  if (from < to) yield Decoration.mark(spec).range(from, to)
}

function* decorate(view: EditorView): Decorations {
  const rows = [...drawnRows(view)]
  const bounds = (side: 'old' | 'new'): [number, number] => {
    const numbers = rows.flatMap((row) => row[side] ?? [])
    return [numbers[0] ?? 0, numbers.at(-1) ?? -1]
  }
  const drawn = { old: bounds('old'), new: bounds('new') }
  for (const highlight of view.state.field(highlightsField)) {
    const { side, lines } = highlight.range
    if (lines[1] < drawn[side][0] || lines[0] > drawn[side][1]) continue
    for (const row of rows) yield* decorateRow(highlight, row)
  }
}

/** The highlights that cover a position, the narrowest first. */
export function highlightsAt(state: EditorState, pos: number): Highlight[] {
  return state
    .field(highlightsField)
    .filter(({ id, range }) => id !== undefined && range.side === (state.field(rowsField).half ?? range.side))
    .map((highlight) => ({ highlight, ...extentOf(state, highlight.range) }))
    .filter(({ from, to }) => from <= pos && pos <= to)
    .sort((a, b) => a.to - a.from - (b.to - b.from))
    .map(({ highlight }) => highlight)
}

export const highlights: Extension = [highlightsField, decorateViewport(decorate, highlightsField)]
