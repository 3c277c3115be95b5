import { type JSX, Show, splitProps } from 'solid-js'
import { Button, type ButtonProps } from '../ui/button.tsx'
import type { Command } from './commands.ts'
import { useRoom } from './model/room.ts'

/** A command's visible control. It is absent for someone who does not have the command. */
export function CommandButton(
  props: Partial<Omit<ButtonProps, 'command'>> & { command: Command },
): JSX.Element {
  const room = useRoom()
  const [{ command }, rest] = splitProps(props, ['command'])
  return (
    <Show when={room.canWrite || !command.writes}>
      <Button label={command.label} shortcut={command.shortcut} onClick={() => command.run(room)} {...rest} />
    </Show>
  )
}
