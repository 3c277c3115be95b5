import type { JSX } from 'solid-js'
import type { Person } from '../../core/marks/person.ts'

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
