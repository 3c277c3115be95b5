import Users from 'lucide-solid/icons/users'
import { For, type JSX, Show } from 'solid-js'
import { me } from '../../me.ts'
import { Avatar, colourOf } from '../../ui/avatar.tsx'
import { Button } from '../../ui/button.tsx'
import { CommandButton } from '../command-button.tsx'
import { COMMANDS } from '../commands.ts'
import type { Participant } from '../model/people.ts'
import { useRoom } from '../model/room.ts'

const MOST_FACES = 5

/** Who is here. A click on a face follows that person. */
export function People(): JSX.Element {
  const { people, following } = useRoom()
  const here = (): Participant[] => people.others().filter(({ isHere }) => isHere)
  const isFollowed = ({ id }: Participant): boolean => following.leader()?.id === id
  return (
    <div class="faces">
      <For each={here().slice(0, MOST_FACES)}>
        {(person) => (
          <Button
            look="icon"
            class={`face roomy ${person.isDone ? 'done' : ''}`}
            label={`Follow ${person.name}`}
            aria-pressed={isFollowed(person)}
            onClick={() => following.follow(isFollowed(person) ? undefined : person.id)}
          >
            <Avatar person={person} />
          </Button>
        )}
      </For>
      <Show when={me()}>
        {(person) => (
          <CommandButton command={COMMANDS.rename} look="icon" class="face roomy">
            <Avatar person={person()} />
          </CommandButton>
        )}
      </Show>
      <CommandButton command={COMMANDS.people} look="icon" icon={Users}>
        <Show when={here().length > 0}>
          <span class="head-count" aria-hidden="true">
            {here().length + 1}
          </span>
        </Show>
      </CommandButton>
    </div>
  )
}

/** Frames the page in the colour of the person whom it follows. */
export function FollowFrame(): JSX.Element {
  const { following } = useRoom()
  return (
    <Show when={following.leader()}>
      {(leader) => (
        <div class="follow-frame" style={{ '--leader': colourOf(leader()) }}>
          <p role="status">
            Following {leader().name}
            <Button look="link" label="Stop" shortcut="Escape" onClick={() => following.follow(undefined)} />
          </p>
        </div>
      )}
    </Show>
  )
}
