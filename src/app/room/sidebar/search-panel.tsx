import ChevronDown from 'lucide-solid/icons/chevron-down'
import ChevronUp from 'lucide-solid/icons/chevron-up'
import { createMemo, type JSX, onMount } from 'solid-js'
import { LIMITS } from '../../../core/limits.ts'
import { countOf } from '../../../core/words.ts'
import { Button } from '../../ui/button.tsx'
import { VirtualList } from '../../ui/virtual-list.tsx'
import { leaveField } from '../model/navigation.ts'
import { useRoom } from '../model/room.ts'
import type { Hit } from '../model/search.ts'
import { baseName } from '../place-name.ts'

type Entry = Hit | { readonly heading: string }

function HitRow(props: { hit: Hit }): JSX.Element {
  const { search, setDrawerOpen } = useRoom()
  const { range, excerpt } = props.hit
  return (
    <button
      type="button"
      class="row hit"
      aria-current={search.current() === props.hit}
      onClick={() => [search.goTo(props.hit), setDrawerOpen(false)]}
    >
      <span class="hit-line" classList={{ 'count-removed': range.side === 'old' }}>
        {`${range.side === 'old' ? '−' : ''}${range.lines[0]}`}
      </span>
      <span class="truncate">
        {excerpt[0]}
        <mark>{excerpt[1]}</mark>
        {excerpt[2]}
      </span>
    </button>
  )
}

export default function SearchPanel(): JSX.Element {
  const room = useRoom()
  const { search, attention } = room
  const entries = createMemo(() =>
    search
      .results()
      .hits.flatMap((hit, index, hits): Entry[] =>
        hits[index - 1]?.path === hit.path ? [hit] : [{ heading: hit.path }, hit],
      ),
  )
  const status = (): string => {
    const { hits, isFinal, missing } = search.results()
    if (search.query() === '')
      return 'Looks in every file, in folded and removed lines too. A capital makes case matter.'
    if (!isFinal) return 'Searching…'
    const current = search.current()
    const position = current ? hits.indexOf(current) + 1 : 0
    const found =
      hits.length === LIMITS.matchesPerSearch
        ? `the first ${hits.length} matches`
        : countOf(hits.length, 'match', 'matches')
    const leftOut = missing > 0 ? `. Not on this device: ${countOf(missing, 'file')}` : ''
    return `${position > 0 ? `${position} of` : 'Found'} ${found}${leftOut}`
  }
  // It may have loaded only after the key that asked for it. Arrowing along the tabs leaves the keyboard there.
  const takeKeyboard = (field: HTMLElement): void =>
    onMount(() => document.activeElement?.matches('[role="tab"]:focus-visible') || field.focus())
  const onKeyDown = (event: KeyboardEvent): void => {
    const hit = search.current()
    if (event.isComposing) return
    if (event.key === 'Enter') search.step(event.shiftKey ? -1 : 1)
    else if (event.key !== 'Escape') return
    else if (hit) attention.goTo({ path: hit.path, range: hit.range, align: 'nearest', caret: 'there' })
    else leaveField(room)
  }
  return (
    <>
      <div class="list-tools">
        <input
          ref={takeKeyboard}
          class="field"
          type="text"
          aria-label="Search the change"
          placeholder="Search the change"
          spellcheck={false}
          value={search.query()}
          onInput={(event) => search.setQuery(event.currentTarget.value)}
          onKeyDown={onKeyDown}
        />
        <Button
          look="icon"
          icon={ChevronUp}
          label="Previous match"
          shortcut="Shift+Enter"
          onClick={() => search.step(-1)}
        />
        <Button
          look="icon"
          icon={ChevronDown}
          label="Next match"
          shortcut="Enter"
          onClick={() => search.step(1)}
        />
      </div>
      <p class="search-status" role="status">
        {status()}
      </p>
      <VirtualList
        label="Matches"
        items={entries()}
        heightOf={(entry) => ('heading' in entry ? 30 : 24)}
        current={search.current()}
      >
        {(entry) =>
          'heading' in entry ? (
            <h2 class="hit-file truncate" title={entry.heading}>
              {baseName(entry.heading)}{' '}
              <span class="soft">{entry.heading.slice(0, -baseName(entry.heading).length)}</span>
            </h2>
          ) : (
            <HitRow hit={entry} />
          )
        }
      </VirtualList>
    </>
  )
}
