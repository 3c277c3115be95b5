import { type Extension, StateEffect, StateField } from '@codemirror/state'
import { Decoration, type EditorView, ViewPlugin } from '@codemirror/view'
import type { Side } from '../../core/change/revision.ts'
import type { SourceText } from '../../core/change/source-text.ts'
import { afterPaint } from '../pauses.ts'
import { COLOURS, type Tokens, tokensIn } from '../worker/colours.ts'
import { type Decorations, decorateViewport } from './decorate.ts'
import { drawnRows, rowsField } from './rows-field.ts'

const MAX_CHARS = 8_000_000
/** Of a longer text, this much is coloured first, since that is where the reader is. */
const OPENING_CHARS = 60_000

const MARKS = new Map(COLOURS.map((colour) => [colour, Decoration.mark({ class: `token-${colour}` })]))

type SideTokens = Partial<Record<Side, Tokens>>

const addTokens = StateEffect.define<SideTokens>()

const known = new WeakMap<SourceText, Tokens>()
const wanted = new WeakMap<SourceText, Promise<Tokens | undefined>>()

const tokensField = StateField.define<SideTokens>({
  create(state) {
    const { texts } = state.field(rowsField)
    return { old: known.get(texts.old), new: known.get(texts.new) }
  },
  update(tokens, { effects }) {
    const added = effects.find((effect) => effect.is(addTokens))
    return added ? { ...tokens, ...added.value } : tokens
  },
})

function* decorate(view: EditorView): Decorations {
  const { texts } = view.state.field(rowsField)
  for (const row of drawnRows(view)) {
    const side = row.new === undefined ? 'old' : 'new'
    const tokens = view.state.field(tokensField)[side]
    const bounds = texts[side].bounds(row[side] ?? 0)
    if (!tokens || !bounds || row.from >= row.to) continue
    const shift = row.line.from - bounds[0]
    for (const [from, to, colour] of tokensIn(tokens, row.from - shift, row.to - shift)) {
      const mark = colour && MARKS.get(colour)
      if (mark) yield mark.range(from + shift, to + shift)
    }
  }
}

/** Without the worker, as offline on plain http, the text stays plain. */
async function tokenize(path: string, text: string): Promise<Tokens | undefined> {
  try {
    const { inWorker } = await import('../worker/client.ts')
    return await inWorker((jobs) => jobs.tokenize({ path }, text))
  } catch {
    return undefined
  }
}

async function load(
  path: string,
  text: SourceText,
  show: (tokens: Tokens | undefined) => void,
): Promise<void> {
  const { content } = text
  if (known.has(text) || content === '') return
  if (content.length > 2 * OPENING_CHARS) show(await tokenize(path, content.slice(0, OPENING_CHARS)))
  if (content.length > MAX_CHARS) return
  const loading = wanted.get(text) ?? tokenize(path, content)
  wanted.set(text, loading)
  const tokens = await loading
  if (tokens) known.set(text, tokens)
  else wanted.delete(text)
  show(tokens)
}

/** Colours each side from its whole text and not from the rows, so a hunk may start inside a comment or a string. */
export function syntaxColours(paths: ReadonlyMap<Side, string>): Extension {
  const loader = ViewPlugin.define((view) => {
    const alive = new AbortController()
    const { texts } = view.state.field(rowsField)
    void afterPaint().then(() => {
      for (const [side, path] of alive.signal.aborted ? [] : paths) {
        void load(path, texts[side], (tokens) => {
          if (tokens && !alive.signal.aborted) view.dispatch({ effects: addTokens.of({ [side]: tokens }) })
        })
      }
    })
    return { destroy: () => alive.abort() }
  })
  return [tokensField, loader, decorateViewport(decorate, tokensField)]
}
