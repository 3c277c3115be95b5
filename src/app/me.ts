import { createMemo, createRoot } from 'solid-js'
import { type Id, newId } from '../core/id.ts'
import { Person } from '../core/marks/person.ts'
import { localValue } from '../sync/local.ts'

const stored = localValue('stet:person', Person.partial({ name: true }))
if (!stored.get()) stored.set({ id: newId() })

/** There before any name, so that others see the same colour, and viewed files are kept, from the first moment. */
export const myId: Id = stored.get()?.id ?? newId()

/** Undefined until the first mark, when a name is asked for. */
export const me = createRoot(() => createMemo((): Person | undefined => Person.safeParse(stored.get()).data))

export function nameMe(name: string): Person {
  const person = { id: myId, name }
  stored.set(person)
  return person
}
