import { createSignal, type JSX, Show } from 'solid-js'
import { messageOf } from '../../../core/errors.ts'
import { forgetRoom } from '../../../sync/forget.ts'
import { Button } from '../../ui/button.tsx'
import { Dialog } from '../../ui/dialog.tsx'
import { ExportButton } from '../export-button.tsx'
import { useRoom } from '../model/room.ts'

export function DeleteDialog(props: { onClose: () => void }): JSX.Element {
  const { hub, id } = useRoom().replica
  const [failure, setFailure] = createSignal<string>()
  const erase = async (): Promise<void> => {
    await hub.deleteRoom()
    await forgetRoom(id)
    location.assign('/')
  }
  return (
    <Dialog title="Delete this room for good?" onClose={props.onClose}>
      <p>
        Its marks, revisions and briefs leave the hub and this device, and its links stop working. Nothing
        brings it back. What other people's devices have copied stays with them.
      </p>
      <Show when={failure()}>
        <p class="callout bad" role="alert">
          {failure()}
        </p>
      </Show>
      <div class="dialog-actions">
        <ExportButton />
        <span class="spacer" />
        <Button label="Keep it" autofocus onClick={props.onClose} />
        <Button
          look="primary"
          label="Delete room"
          onClick={() => erase().catch((error) => setFailure(messageOf(error)))}
        />
      </div>
    </Dialog>
  )
}
