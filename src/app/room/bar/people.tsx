import { type JSX, Show } from 'solid-js'
import { me } from '../../me.ts'
import { Avatar } from '../../ui/avatar.tsx'
import { CommandButton } from '../command-button.tsx'
import { COMMANDS } from '../commands.ts'

export function People(): JSX.Element {
  return (
    <Show when={me()}>
      {(person) => (
        <CommandButton command={COMMANDS.rename} look="icon">
          <Avatar person={person()} />
        </CommandButton>
      )}
    </Show>
  )
}
