import { type Block, type Span, sliceSpan } from '../../core/prose/blocks.ts'
import { compareBlocks } from '../../core/prose/compare-blocks.ts'
import { readMarkdown } from '../../core/prose/read-markdown.ts'
import { type Tokens, tokensIn } from './colours.ts'
import { tokenize } from './tokenize.ts'

/** `offset` is where the span starts in the text that was tokenized. */
function colourSpan(span: Span, offset: number, tokens: Tokens): Span[] {
  const pieces: Span[] = []
  let done = 0
  for (const [from, to, token] of tokensIn(tokens, offset, offset + span.text.length)) {
    pieces.push(sliceSpan(span, done, from - offset), {
      ...sliceSpan(span, from - offset, to - offset),
      token,
    })
    done = to - offset
  }
  return [...pieces, sliceSpan(span, done, span.text.length)].filter(({ text }) => text !== '')
}

async function colourCode(block: Block): Promise<Block> {
  if (block.blocks) return { ...block, blocks: await Promise.all(block.blocks.map(colourCode)) }
  const { language, spans = [] } = block
  const isKept = ({ change }: Span): boolean => change !== 'removed'
  const code = spans.filter(isKept).map(({ text }) => text)
  const tokens = language && (await tokenize({ name: language }, code.join('')).catch(() => undefined))
  if (!tokens) return block
  let offset = 0
  const coloured = spans.flatMap((span) => {
    if (!isKept(span)) return span
    offset += span.text.length
    return colourSpan(span, offset - span.text.length, tokens)
  })
  return { ...block, spans: coloured }
}

/** A document as blocks. With both sides its changes are marked; with one, that side is read as it is. */
export function renderProse({ old = '', new: fresh = '' }: { old?: string; new?: string }): Promise<Block[]> {
  const [before, after] = [readMarkdown(old, 'old'), readMarkdown(fresh, 'new')]
  const blocks = old && fresh ? compareBlocks(before, after, { old, new: fresh }) : [...before, ...after]
  return Promise.all(blocks.map(colourCode))
}
