import type { Accessor } from 'solid-js'
import { newId } from '../core/id.ts'
import { Person } from '../core/marks/person.ts'
import { localValue } from '../sync/local.ts'

const stored = localValue('stet:person', Person)

/** Undefined until the first mark, when a name is asked for. */
export const me: Accessor<Person | undefined> = stored.get

export function nameMe(name: string): Person {
  const person = { id: me()?.id ?? newId(), name }
  stored.set(person)
  return person
}
