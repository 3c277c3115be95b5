import { diffArrays } from 'diff'
import type { Side } from '../change/revision.ts'
import { type Block, spansOf } from './blocks.ts'
import { compareWords, keyOfSpans, wordsOf } from './compare-words.ts'

const MAX_EDITS = 2000
/** How many removed blocks are tried as the earlier form of an added one. */
const LOOKAHEAD = 8
/** With a smaller share of words in common, two blocks are different ones and not one that was edited. */
const LEAST_ALIKE = 0.3

type Sources = Readonly<Record<Side, string>>

function keyOf({ tag, label, checked, blocks, spans }: Block): string {
  return `${tag} ${label} ${checked} [${blocks?.map(keyOf) ?? keyOfSpans(spans ?? [], tag === 'pre')}]`
}

const vocabularies = new WeakMap<Block, ReadonlySet<string>>()

function vocabularyOf(block: Block): ReadonlySet<string> {
  const words = (): string[] =>
    spansOf(block)
      .flatMap(wordsOf)
      .map(({ text }) => text.toLowerCase())
  const vocabulary = vocabularies.get(block) ?? new Set(words().filter((word) => /[\p{L}\p{N}]/u.test(word)))
  vocabularies.set(block, vocabulary)
  return vocabulary
}

function likeness(a: Block, b: Block): number {
  if (a.tag !== b.tag || a.label !== b.label) return 0
  const [first, second] = [vocabularyOf(a), vocabularyOf(b)]
  const shared = [...first].filter((word) => second.has(word)).length
  return first.size + second.size === 0 ? 1 : (2 * shared) / (first.size + second.size)
}

function compareEdited(old: Block, fresh: Block, sources: Sources): Block {
  const edited = { ...fresh, change: 'edited' as const, isToggled: old.checked !== fresh.checked }
  if (!fresh.blocks)
    return { ...edited, spans: compareWords(old.spans ?? [], fresh.spans ?? [], fresh.tag === 'pre') }
  // The cells of a row keep their columns, however much they changed.
  const keepsColumns = fresh.tag === 'tr' && old.blocks?.length === fresh.blocks.length
  const blocks = keepsColumns
    ? fresh.blocks.map((cell, column) => compareEdited(old.blocks?.[column] ?? cell, cell, sources))
    : compareBlocks(old.blocks ?? [], fresh.blocks, sources)
  return { ...edited, blocks }
}

/** Pairs each added block with the removed one that it is an edit of, if any, keeping the order of both. */
function pairUp(removed: readonly Block[], added: readonly Block[], sources: Sources): Block[] {
  const left = [...removed]
  const gone = (count: number): Block[] =>
    left.splice(0, count).map((block) => ({ ...block, change: 'removed' }))
  const unpaired: Block[] = []
  const merged = added.flatMap((block) => {
    const scores = left.slice(0, LOOKAHEAD).map((candidate) => likeness(candidate, block))
    const best = Math.max(...scores)
    if (best < LEAST_ALIKE) {
      unpaired.push({ ...block, change: 'added' })
      return []
    }
    const skipped = gone(scores.indexOf(best))
    return [...skipped, ...unpaired.splice(0), compareEdited(left.shift() ?? block, block, sources)]
  })
  return [...merged, ...gone(left.length), ...unpaired]
}

/** The new document's blocks with their changes marked, and the removed blocks among them where they stood. */
export function compareBlocks(before: readonly Block[], after: readonly Block[], sources: Sources): Block[] {
  const parts = diffArrays(before.map(keyOf), after.map(keyOf), { maxEditLength: MAX_EDITS })
  if (!parts) return pairUp(before, after, sources)
  const sourceOf = ({ side, from, to }: Block): string => sources[side].slice(from, to)
  const [old, fresh] = [[...before], [...after]]
  const stretches: Block[][] = []
  let removed: Block[] = []
  for (const part of parts) {
    if (part.removed) {
      removed = old.splice(0, part.count)
      continue
    }
    const blocks = fresh.splice(0, part.count)
    stretches.push(pairUp(removed, part.added ? blocks : [], sources))
    removed = []
    if (part.added) continue
    const twins = old.splice(0, part.count).map(sourceOf)
    stretches.push(
      blocks.map((block, index) =>
        twins[index] === sourceOf(block) ? block : { ...block, change: 'edited' },
      ),
    )
  }
  return [...stretches.flat(), ...pairUp(removed, [], sources)]
}
