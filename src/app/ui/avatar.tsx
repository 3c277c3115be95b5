import { For, type JSX, Show } from 'solid-js'
import type { Person } from '../../core/marks/person.ts'
import { listOf } from '../../core/words.ts'

/** Each is dark enough for white text, and far enough from the red of the pen. */
const COLOURS = [
  '#2f66c2',
  '#1c7a6b',
  '#8347b8',
  '#a85a0c',
  '#b43a7c',
  '#4a7418',
  '#12708f',
  '#5d55c9',
] as const

export function colourOf({ id }: Pick<Person, 'id'>): string {
  return COLOURS[Number.parseInt(id.slice(-4), 36) % COLOURS.length] ?? COLOURS[0]
}

export function Avatar(props: { person: Person }): JSX.Element {
  return (
    <span class="avatar" style={{ background: colourOf(props.person) }} aria-hidden="true">
      {[...props.person.name][0]?.toUpperCase()}
    </span>
  )
}

/** A few people at a glance, with their names as its label. */
export function Avatars(props: { people: readonly Person[]; most: number }): JSX.Element {
  const names = (): string => listOf(props.people.map(({ name }) => name))
  return (
    <Show when={props.people.length > 0}>
      <span class="avatars" role="img" aria-label={names()} title={names()}>
        <For each={props.people.slice(0, props.most)}>{(person) => <Avatar person={person} />}</For>
      </span>
    </Show>
  )
}
