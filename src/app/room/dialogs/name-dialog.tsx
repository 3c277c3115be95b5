import { createSignal, type JSX } from 'solid-js'
import { LIMITS } from '../../../core/limits.ts'
import { Name, type Person } from '../../../core/marks/person.ts'
import { me, nameMe } from '../../me.ts'
import { Button } from '../../ui/button.tsx'
import { Dialog } from '../../ui/dialog.tsx'

export function NameDialog(props: { onClose: () => void; onNamed?: (person: Person) => void }): JSX.Element {
  const [typed, setTyped] = createSignal(me()?.name ?? '')
  const name = (): string | undefined => Name.safeParse(typed()).data
  const accept = (event: SubmitEvent): void => {
    event.preventDefault()
    const chosen = name()
    if (!chosen) return
    const { onClose, onNamed } = props
    onClose()
    const person = nameMe(chosen)
    onNamed?.(person)
  }
  return (
    <Dialog title="What is your name?" onClose={props.onClose}>
      <p class="soft">It goes beside your marks and into the brief. This browser remembers it.</p>
      <form class="inline-form" onSubmit={accept}>
        <input
          class="field"
          aria-label="Your name"
          autocomplete="name"
          autofocus
          maxLength={LIMITS.charsPerName}
          value={typed()}
          onInput={(event) => setTyped(event.currentTarget.value)}
        />
        <Button type="submit" look="primary" label="Continue" disabled={!name()} />
      </form>
    </Dialog>
  )
}
