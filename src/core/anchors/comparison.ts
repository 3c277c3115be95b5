import { type FileChange, fileAt, type Side, textOf } from '../change/revision.ts'
import type { SourceText } from '../change/source-text.ts'
import { type Alignment, alignMoved, alignVersions } from './matching/alignment.ts'
import { type Line, linesOf } from './matching/lines.ts'
import { type Step, successorOf } from './successor.ts'

/** Text that left a file is sought in others only if no more than this changed between the revisions. */
const MOST_SEARCHED = { files: 200, lines: 200_000 }

/** One side of a file, in two revisions. */
export interface Versions {
  readonly before: SourceText
  readonly after: SourceText
  readonly lines: readonly Line[]
  readonly alignment: Alignment
}

/** Keeps what is being worked out or was, but not a failure to read a blob. */
function once<Key, Value>(
  cache: Map<Key, Promise<Value>>,
  key: Key,
  work: () => Promise<Value>,
): Promise<Value> {
  const known = cache.get(key)
  if (known) return known
  const working = work()
  cache.set(key, working)
  working.catch(() => cache.delete(key))
  return working
}

/**
 * One side of two revisions, compared file by file as it is asked for.
 * No mark enters into it, so where one lands never depends on the others.
 */
export class Comparison {
  readonly #step: Step
  readonly #side: Side
  readonly #successors = new Map<string, Promise<FileChange | undefined>>()
  readonly #versions = new Map<string, Promise<Versions>>()
  readonly #moves = new Map<string, Promise<Alignment | undefined>>()
  readonly #additions = new Map<Side, Promise<Line[]>>()

  constructor(step: Step, side: Side) {
    this.#step = step
    this.#side = side
  }

  successorOf(file: FileChange): Promise<FileChange | undefined> {
    return once(this.#successors, file.path, () => successorOf(file, this.#side, this.#step))
  }

  versionsOf(file: FileChange): Promise<Versions> {
    return once(this.#versions, file.path, async () =>
      this.#align(await this.#step.contents.text(file, this.#side), await this.successorOf(file)),
    )
  }

  /** Where in other files the lines that this one lost have gone. */
  movesFrom(file: FileChange): Promise<Alignment | undefined> {
    return once(this.#moves, file.path, async () => {
      const successor = await this.successorOf(file)
      const added = await once(this.#additions, this.#side, () => this.#addedLines())
      const elsewhere = added.filter((line) => line.file.path !== successor?.path)
      const { alignment } = await this.versionsOf(file)
      return elsewhere.length > 0 ? alignMoved(alignment.removed(), elsewhere) : undefined
    })
  }

  async #align(before: SourceText, file: FileChange | undefined): Promise<Versions> {
    const after = await this.#step.contents.text(file, this.#side)
    const path = file?.path ?? ''
    const lines = linesOf(path, before)
    return { before, after, lines, alignment: alignVersions(lines, linesOf(path, after)) }
  }

  /** The lines of the later revision that the earlier did not have. Text that was there already is a twin. */
  async #addedLines(): Promise<Line[]> {
    const { earlier, later, contents } = this.#step
    const side = this.#side
    const changed = later.files.filter((file) => {
      const blob = textOf(file, side)?.blob
      return blob && !file.generated && blob !== textOf(fileAt(earlier, file.path), side)?.blob
    })
    const lineCount = changed.reduce((sum, file) => sum + (textOf(file, side)?.lineCount ?? 0), 0)
    if (changed.length > MOST_SEARCHED.files || lineCount > MOST_SEARCHED.lines) return []

    const successors = await Promise.all(earlier.files.map((file) => this.successorOf(file)))
    const versions = changed.map(async (file) => {
      const predecessor = earlier.files[successors.findIndex((successor) => successor?.path === file.path)]
      // A file that has only now joined the change was, until then, as in the base.
      return predecessor ? this.versionsOf(predecessor) : this.#align(await contents.text(file, 'old'), file)
    })
    return (await Promise.all(versions)).flatMap(({ alignment }) => alignment.added())
  }
}
