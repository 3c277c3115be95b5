import type { SideLines, Texts } from '../../core/change/rows.ts'
import type { Block } from '../../core/prose/blocks.ts'

/** Fewer blocks than this are not worth a fold. */
const SMALLEST_FOLD = 3

/** Unchanged blocks that are not shown. */
export interface Fold {
  readonly hidden: readonly Block[]
  readonly lines: SideLines
}

function linesOf(first: Block, last: Block, { new: text }: Texts): SideLines {
  return { side: 'new', lines: [text.pointAt(first.from).line, text.pointAt(last.to).line] }
}

/** Each change stays in view with the block on either side of it, and with the heading that it stands under. */
export function foldBlocks(
  blocks: readonly Block[],
  texts: Texts,
  unfolded: readonly SideLines[],
): Array<Block | Fold> {
  if (!blocks.some(({ change }) => change)) return [...blocks]
  const shown = new Set<Block | undefined>()
  let heading: Block | undefined
  for (const [index, block] of blocks.entries()) {
    if (/^h\d$/.test(block.tag)) heading = block
    if (block.change)
      for (const near of [heading, blocks[index - 1], block, blocks[index + 1]]) shown.add(near)
    const [first, last] = linesOf(block, block, texts).lines
    if (unfolded.some(({ lines }) => lines[0] <= last + 1 && lines[1] >= first)) shown.add(block)
  }

  const parts: Array<Block | Fold> = []
  let hidden: Block[] = []
  for (const block of [...blocks, undefined]) {
    if (block && !shown.has(block)) {
      hidden.push(block)
      continue
    }
    const [first, last] = [hidden[0], hidden.at(-1)]
    if (first && last && hidden.length >= SMALLEST_FOLD)
      parts.push({ hidden, lines: linesOf(first, last, texts) })
    else parts.push(...hidden)
    if (block) parts.push(block)
    hidden = []
  }
  return parts
}
