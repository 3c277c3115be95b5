import { byKeys } from '../order.ts'
import type { Hunk, Move, Side } from './revision.ts'
import type { SourceText } from './source-text.ts'

export interface ChangedText extends Readonly<Record<Side, Pick<SourceText, 'line'>>> {
  readonly path: string
  readonly hunks: readonly Hunk[]
}

const ALPHANUMERIC = /[\p{L}\p{N}]/u
/** Letters and digits that a block needs to be worth showing. `git diff --color-moved` asks for as many. */
const SUBSTANTIAL = 20
/** How many removed copies of a line are tried as its origin. This keeps the work linear. */
const CANDIDATES = 8
/** More unchanged lines than this part two hunks, whatever they say. */
const LONGEST_TRIVIAL_GAP = 8
export const MOST_LINES_SEARCHED = 1_000_000

/** All changed lines that are the same but for the white space around them. */
interface Wording {
  readonly text: string
  readonly copies: Record<Side, number>
}

interface Line {
  readonly file: ChangedText
  readonly hunk: Hunk
  readonly number: number
  readonly wording: Wording
  /** The neighbours on the same side of the same hunk. */
  readonly previous: Line | undefined
  next: Line | undefined
  taken: boolean
}

/** The changed lines of hunks that only braces, blank lines and the like keep apart. */
type Place = Record<Side, Line[]>

interface Block extends Readonly<Record<Side, Line>> {
  readonly count: number
}

/** The moves of each file that has any, by path. A line belongs to one move at most. */
export function findMoves(files: readonly ChangedText[]): Map<string, Move[]> {
  const hunks = files.flatMap((file) => file.hunks)
  const removed = hunks.reduce((sum, hunk) => sum + hunk[1], 0)
  const added = hunks.reduce((sum, hunk) => sum + hunk[3], 0)
  if (removed === 0 || added === 0 || removed + added > MOST_LINES_SEARCHED) return new Map()

  const wordings = new Map<string, Wording>()
  const places = files.flatMap((file) => placesOf(file, wordings)).map(withoutHopelessLines)
  // Each place goes first, so that lines which stayed there are not paired with their like elsewhere.
  const near = places.flatMap(takeBlocks).filter((block) => !stayedInPlace(block))
  const far = takeBlocks({
    old: places.flatMap((place) => place.old),
    new: places.flatMap((place) => place.new),
  })
  return movesOf([...near, ...far])
}

function placesOf(file: ChangedText, wordings: Map<string, Wording>): Place[] {
  const places: Place[] = []
  let place: Place | undefined
  let end = 0
  for (const hunk of file.hunks) {
    if (!place || !isTrivialGap(file, end, hunk[0])) {
      place = { old: [], new: [] }
      places.push(place)
    }
    readLines(file, hunk, 'old', wordings, place.old)
    readLines(file, hunk, 'new', wordings, place.new)
    end = hunk[0] + hunk[1]
  }
  return places
}

function isTrivialGap(file: ChangedText, from: number, to: number): boolean {
  if (to - from > LONGEST_TRIVIAL_GAP) return false
  let weight = 0
  for (let line = from; line < to && weight < SUBSTANTIAL; line++) weight += weightOf(file.old.line(line))
  return weight < SUBSTANTIAL
}

function readLines(
  file: ChangedText,
  hunk: Hunk,
  side: Side,
  wordings: Map<string, Wording>,
  into: Line[],
): void {
  const [first, count] = side === 'old' ? [hunk[0], hunk[1]] : [hunk[2], hunk[3]]
  let previous: Line | undefined
  for (let number = first; number < first + count; number++) {
    const text = file[side].line(number).trim()
    let wording = wordings.get(text)
    if (!wording) {
      wording = { text, copies: { old: 0, new: 0 } }
      wordings.set(text, wording)
    }
    wording.copies[side]++
    const line: Line = { file, hunk, number, wording, previous, next: undefined, taken: false }
    if (previous) previous.next = line
    previous = line
    into.push(line)
  }
}

function weightOf(text: string): number {
  const alphanumeric = new RegExp(ALPHANUMERIC, 'gu')
  let weight = 0
  while (weight < SUBSTANTIAL && alphanumeric.test(text)) weight++
  return weight
}

/** Keeps the lines from which a block can grow. It may still grow over the others. */
function withoutHopelessLines(place: Place): Place {
  const isSeed = ({ wording: { copies, text } }: Line): boolean =>
    copies.old > 0 && copies.new > 0 && ALPHANUMERIC.test(text)
  return { old: place.old.filter(isSeed), new: place.new.filter(isSeed) }
}

function isUnique({ copies }: Wording): boolean {
  return copies.old === 1 && copies.new === 1
}

function takeBlocks(place: Place): Block[] {
  const origins = new Map<Wording, Line[]>()
  for (const line of place.old.toReversed()) {
    const stack = origins.get(line.wording)
    if (stack) stack.push(line)
    else origins.set(line.wording, [line])
  }
  // A line that occurs once leaves no doubt, so its block has the first claim on the commoner lines around it.
  const unique = place.new.filter((line) => isUnique(line.wording))
  const common = place.new.filter((line) => !isUnique(line.wording))
  const blocks: Block[] = []
  for (const seed of [...unique, ...common]) {
    if (seed.taken) continue
    const grown = firstFree(origins.get(seed.wording) ?? []).map((origin) => grow(origin, seed))
    const [longest] = grown.sort(byKeys((block) => -block.count))
    if (!longest || !isWorthShowing(longest)) continue
    for (const side of ['old', 'new'] as const) for (const line of linesOf(longest, side)) line.taken = true
    blocks.push(longest)
  }
  return blocks
}

/** Drops the taken lines that it meets, so that none is passed over twice. */
function firstFree(stack: Line[]): Line[] {
  const free: Line[] = []
  while (free.length < CANDIDATES && stack.length > 0) {
    const line = stack.pop()
    if (line && !line.taken) free.push(line)
  }
  stack.push(...free.toReversed())
  return free
}

function grow(origin: Line, seed: Line): Block {
  const start = furthest(origin, seed, 'previous')
  return { ...start, count: start.count + furthest(origin, seed, 'next').count - 1 }
}

/** The last pair of lines that still agree in one direction, and how many pairs do. */
function furthest(origin: Line, seed: Line, direction: 'previous' | 'next'): Block {
  const reached = { old: origin, new: seed, count: 1 }
  for (;;) {
    const removed = reached.old[direction]
    const added = reached.new[direction]
    if (!removed || !added || removed.taken || added.taken || removed.wording !== added.wording)
      return reached
    reached.old = removed
    reached.new = added
    reached.count++
  }
}

function linesOf(block: Block, side: Side): Line[] {
  const lines: Line[] = []
  for (let line: Line | undefined = block[side]; line && lines.length < block.count; line = line.next) {
    lines.push(line)
  }
  return lines
}

/** A single line that comes and goes in several places is boilerplate, however long. */
function isWorthShowing(block: Block): boolean {
  const wordings = linesOf(block, 'new').flatMap(({ wording }) =>
    ALPHANUMERIC.test(wording.text) ? wording : [],
  )
  const weight = weightOf(
    wordings
      .slice(0, SUBSTANTIAL)
      .map(({ text }) => text)
      .join(''),
  )
  return weight >= SUBSTANTIAL && (wordings.length > 1 || wordings.every(isUnique))
}

/** Git pairs a stray brace or blank line of a re-indented block with another, and so splits it into hunks. */
function stayedInPlace(block: Block): boolean {
  const { file, hunk, number } = block.old
  const isReindented = (line: Line, index: number): boolean =>
    file.new.line(line.number) !== file.old.line(number + index)
  return hunk === block.new.hunk || linesOf(block, 'new').some(isReindented)
}

function movesOf(blocks: readonly Block[]): Map<string, Move[]> {
  const moves = new Map<string, Move[]>()
  for (const side of ['old', 'new'] as const) {
    for (const block of blocks.toSorted(byKeys((each) => each[side].number))) {
      const { file, number } = block[side]
      const other = block[side === 'old' ? 'new' : 'old']
      const list = moves.get(file.path) ?? []
      list.push({
        side,
        line: number,
        count: block.count,
        other: { path: other.file.path, line: other.number },
      })
      moves.set(file.path, list)
    }
  }
  return moves
}
