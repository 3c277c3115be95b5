import { type Accessor, createEffect, createMemo, createSignal, on, onCleanup, type Setter } from 'solid-js'
import { nextTask } from '../../../canvas/pauses.ts'
import type { RoomContents } from '../../../core/change/contents.ts'
import type { FileChange, Revision } from '../../../core/change/revision.ts'
import { findMatches, type Match } from '../../../core/change/search.ts'
import { LIMITS } from '../../../core/limits.ts'
import type { Attention } from './attention.ts'

const WAIT_FOR_TYPING_MS = 120
const FILES_AT_ONCE = 32

export interface Hit extends Match {
  readonly path: string
}

interface Results {
  /** In the order of the page. */
  readonly hits: readonly Hit[]
  readonly isFinal: boolean
  /** How many files could not be searched, because they are not on this device. */
  readonly missing: number
}

/** Searches every file of the change, drawn or not. */
export interface Search {
  readonly query: Accessor<string>
  readonly setQuery: Setter<string>
  readonly results: Accessor<Results>
  readonly current: Accessor<Hit | undefined>
  goTo(hit: Hit): void
  step(by: 1 | -1): void
}

export function createSearch(
  revision: Accessor<Revision>,
  contents: RoomContents,
  attention: Attention,
): Search {
  const [query, setQuery] = createSignal('')
  const [results, setResults] = createSignal<Results>({ hits: [], isFinal: true, missing: 0 })
  const [current, setCurrent] = createSignal<Hit>()
  /** Enter can come before the first hit does. */
  const [isStepOwed, setStepOwed] = createSignal(false)

  async function search(text: string, files: readonly FileChange[], signal: AbortSignal): Promise<void> {
    let hits: Hit[] = []
    let missing = 0
    for (
      let start = 0;
      start < files.length && hits.length < LIMITS.matchesPerSearch;
      start += FILES_AT_ONCE
    ) {
      const batch = files.slice(start, start + FILES_AT_ONCE)
      const loaded = await Promise.all(batch.map((file) => contents.texts(file).catch(() => undefined)))
      // Texts that are in memory come without a pause, and the page needs one.
      await nextTask()
      if (signal.aborted) return
      for (const [index, { path, hunks }] of batch.entries()) {
        const [texts, room] = [loaded[index], LIMITS.matchesPerSearch - hits.length]
        if (!texts) missing++
        else if (room > 0)
          hits = hits.concat(findMatches(text, texts, hunks, room).map((match) => ({ ...match, path })))
      }
      setResults({ hits, missing, isFinal: false })
    }
    setResults({ hits, missing, isFinal: true })
  }

  createEffect(
    on([query, revision], ([text, { files }]) => {
      setCurrent(undefined)
      setStepOwed(false)
      setResults({ hits: [], missing: 0, isFinal: text === '' })
      const run = new AbortController()
      onCleanup(() => run.abort())
      if (text !== '')
        setTimeout(() => run.signal.aborted || search(text, files, run.signal), WAIT_FOR_TYPING_MS)
    }),
  )

  function goTo(hit: Hit): void {
    setCurrent(hit)
    attention.goTo({ path: hit.path, range: hit.range, align: 'nearest' })
  }

  function step(by: 1 | -1): void {
    const { hits } = results()
    const now = current()
    const hit = hits.at((now ? hits.indexOf(now) + by : Math.min(by, 0)) % hits.length)
    setStepOwed(!hit)
    if (hit) goTo(hit)
  }
  const canStep = createMemo(() => isStepOwed() && results().hits.length > 0)
  createEffect(on(canStep, (can) => can && step(1)))

  return { query, setQuery, results, current, goTo, step }
}
