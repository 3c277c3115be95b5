import { type Range as CodeRange, type Extension, StateEffect, StateField } from '@codemirror/state'
import { Decoration, type EditorView, ViewPlugin } from '@codemirror/view'
import type { Tree } from '@lezer/common'
import { highlightTree, tagHighlighter, tags } from '@lezer/highlight'
import { Side } from '../core/change/revision.ts'
import { type Decorations, decorateViewport } from './decorate.ts'
import { drawnRows, rowsField } from './rows-field.ts'
import { syntaxTreeOf } from './syntax-tree.ts'

/** Few and quiet: strong colour is kept for marks and people. */
const TOKENS = tagHighlighter([
  {
    tag: [tags.keyword, tags.modifier, tags.operatorKeyword, tags.processingInstruction],
    class: 'token-keyword',
  },
  { tag: [tags.string, tags.regexp, tags.monospace, tags.url, tags.attributeValue], class: 'token-string' },
  { tag: [tags.number, tags.bool, tags.null, tags.atom, tags.escape], class: 'token-literal' },
  { tag: [tags.comment, tags.meta], class: 'token-comment' },
  { tag: [tags.typeName, tags.className, tags.namespace, tags.tagName], class: 'token-type' },
  {
    tag: [tags.function(tags.variableName), tags.function(tags.propertyName), tags.attributeName, tags.link],
    class: 'token-function',
  },
  { tag: [tags.heading, tags.strong], class: 'token-strong' },
  { tag: tags.emphasis, class: 'token-emphasis' },
])

type Trees = Partial<Record<Side, Tree>>

const addTrees = StateEffect.define<Trees>()

const treesField = StateField.define<Trees>({
  create: () => ({}),
  update(trees, { effects }) {
    const added = effects.find((effect) => effect.is(addTrees))
    return added ? { ...trees, ...added.value } : trees
  },
})

function decorate(view: EditorView): Decorations {
  const trees = view.state.field(treesField)
  const { texts } = view.state.field(rowsField)
  const tokens: Array<CodeRange<Decoration>> = []
  for (const row of drawnRows(view)) {
    const side = row.new === undefined ? 'old' : 'new'
    const tree = trees[side]
    const bounds = texts[side].bounds(row[side] ?? 0)
    if (!tree || !bounds || row.from >= row.to) continue
    const shift = row.line.from - bounds[0]
    const add = (from: number, to: number, style: string): void =>
      void tokens.push(Decoration.mark({ class: style }).range(from + shift, to + shift))
    highlightTree(tree, TOKENS, add, row.from - shift, row.to - shift)
  }
  return tokens
}

/** Colours both sides by their grammar, once that has loaded. */
export function syntaxColours(paths: Readonly<Record<Side, string>>): Extension {
  const loader = ViewPlugin.define((view) => {
    let isAlive = true
    for (const side of Side.options) {
      void syntaxTreeOf(paths[side], view.state.field(rowsField).texts[side]).then((tree) => {
        if (tree && isAlive) view.dispatch({ effects: addTrees.of({ [side]: tree }) })
      })
    }
    return {
      destroy(): void {
        isAlive = false
      },
    }
  })
  return [treesField, loader, decorateViewport(decorate, treesField)]
}
