import ChevronDown from 'lucide-solid/icons/chevron-down'
import ChevronUp from 'lucide-solid/icons/chevron-up'
import Trash from 'lucide-solid/icons/trash'
import { createMemo, type JSX, Show } from 'solid-js'
import type { Unreadable } from '../../../core/marks/records.ts'
import { Button } from '../../ui/button.tsx'
import { VirtualList } from '../../ui/virtual-list.tsx'
import { CommandButton } from '../command-button.tsx'
import { COMMANDS } from '../commands.ts'
import type { PlacedDraft } from '../model/cards.ts'
import { goToCard } from '../model/navigation.ts'
import { gistOf, type PlacedMark, type Standing } from '../model/placed-marks.ts'
import { useRoom } from '../model/room.ts'
import { placeName } from '../place-name.ts'

interface Heading {
  readonly heading: string
  readonly count: number
}

type Entry = Heading | PlacedMark | PlacedDraft | Unreadable

const SECTIONS: ReadonlyArray<readonly [Standing, string]> = [
  ['pending', 'Pending'],
  ['aside', 'Needs another verb'],
  ['note', 'Notes between people'],
  ['submitted', 'Submitted'],
  ['resolved', 'Resolved'],
  ['removed', 'Removed'],
]

function section(heading: string, entries: readonly Entry[]): Entry[] {
  return entries.length === 0 ? [] : [{ heading, count: entries.length }, ...entries]
}

function Lines(props: { emoji: string; title: string; detail: string }): JSX.Element {
  return (
    <>
      <span class="entry-emoji">{props.emoji}</span>
      <span class="entry-lines">
        <span class="truncate">{props.title.slice(0, 200)}</span>
        <span class="truncate soft">{props.detail}</span>
      </span>
    </>
  )
}

function MarkEntry(props: { mark: PlacedMark }): JSX.Element {
  const room = useRoom()
  const { id, thread, verb, placement, standing } = props.mark
  const lines = (): JSX.Element => (
    <Lines
      emoji={verb()?.emoji ?? '·'}
      title={gistOf(props.mark)}
      detail={`${placeName(placement())} · ${thread().mark.author.name}`}
    />
  )
  return (
    <Show
      when={standing() === 'removed'}
      fallback={
        <button
          type="button"
          class="row"
          aria-current={room.attention.isActive(id)}
          onClick={() => goToCard(room, props.mark)}
        >
          {lines()}
          <Show when={room.news.isNew(props.mark)}>
            <span class="tag new">new</span>
          </Show>
        </button>
      }
    >
      <div class="row soft">
        {lines()}
        <Show when={room.canWrite}>
          <Button
            look="link"
            label="Restore"
            onClick={() => room.acting.act((reviewer) => reviewer.restore(id))}
          />
        </Show>
      </div>
    </Show>
  )
}

function EntryRow(props: { entry: Entry }): JSX.Element {
  const room = useRoom()
  const { entry } = props
  if ('thread' in entry) return <MarkEntry mark={entry} />
  if ('heading' in entry) return <h2 class="list-heading">{`${entry.heading} · ${entry.count}`}</h2>
  if ('draft' in entry) {
    return (
      <button type="button" class="row" onClick={() => goToCard(room, entry)}>
        <Lines emoji="…" title={entry.draft.body.trim() || 'Draft'} detail={placeName(entry.placement())} />
      </button>
    )
  }
  return (
    <div class="row" title={entry.reason}>
      <Lines emoji="!" title={entry.reason} detail={entry.key} />
    </div>
  )
}

export default function MarkList(): JSX.Element {
  const { marks, cards, attention } = useRoom()
  const entries = createMemo(() => {
    const byStanding = new Map(SECTIONS.map(([standing]): [Standing, Entry[]] => [standing, []]))
    for (const card of cards.all()) if ('thread' in card) byStanding.get(card.standing())?.push(card)
    return section('Drafts on this device', cards.drafts()).concat(
      ...SECTIONS.map(([standing, heading]) => section(heading, byStanding.get(standing) ?? [])),
      section('Unreadable, and set aside', marks.unreadable()),
    )
  })
  const current = (): Entry | undefined =>
    entries().find((entry) => 'id' in entry && entry.id === attention.activeCard())
  return (
    <Show
      when={entries().length > 0}
      fallback={<p class="empty">No marks yet. Select some text, or click a line number.</p>}
    >
      <VirtualList
        label="Marks"
        items={entries()}
        heightOf={(entry) => ('heading' in entry ? 32 : 46)}
        current={current()}
      >
        {(entry) => <EntryRow entry={entry} />}
      </VirtualList>
      <div class="list-footer">
        <CommandButton command={COMMANDS.previousMark} look="icon" icon={ChevronUp} />
        <CommandButton command={COMMANDS.nextMark} look="icon" icon={ChevronDown} />
        <span class="spacer" />
        <CommandButton command={COMMANDS.discard} look="quiet" icon={Trash} />
      </div>
    </Show>
  )
}
