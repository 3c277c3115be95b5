import Trash from 'lucide-solid/icons/trash'
import { createSignal, type JSX, Show } from 'solid-js'
import type { Pass } from '../../../sync/hub-client.ts'
import { ImportButton, type ImportOutcome } from '../../inbox/import-button.tsx'
import { Button } from '../../ui/button.tsx'
import { Dialog } from '../../ui/dialog.tsx'
import { ExportButton } from '../export-button.tsx'
import { useRoom } from '../model/room.ts'
import { SharedLink } from './shared-link.tsx'

function Links(props: { pass: Pass }): JSX.Element {
  return (
    <>
      <Show when={props.pass.secrets.reviewer}>
        {(secret) => <SharedLink of="reviewer" origin={props.pass.origin} secret={secret()} />}
      </Show>
      <SharedLink of="viewer" origin={props.pass.origin} secret={props.pass.secrets.viewer} />
      <Show when={/\/\/(127\.|localhost\b|\[::1\])/.test(props.pass.origin)}>
        <p class="callout">
          <span>
            These links work on this machine only. To let others in, start with{' '}
            <code>stet --host 0.0.0.0</code>.
          </span>
        </p>
      </Show>
      <Show when={props.pass.role === 'owner'}>
        <SharedLink of="owner" origin={props.pass.origin} />
      </Show>
    </>
  )
}

export function ShareDialog(props: { onClose: () => void }): JSX.Element {
  const { replica, canWrite, openSheet } = useRoom()
  const [imported, setImported] = createSignal<ImportOutcome>()
  void replica.refreshPass()
  return (
    <Dialog title="Share this room" class="share-dialog" onClose={props.onClose}>
      <Show
        when={replica.pass()}
        fallback={<p class="soft">This room came from a file, so it has no link.</p>}
      >
        {(pass) => <Links pass={pass()} />}
      </Show>
      <section class="share-part apart">
        <header>
          <h3>As a file</h3>
          <p class="soft">The whole room, with its history. Importing merges.</p>
        </header>
        <div class="inline-form">
          <ExportButton />
          <Show when={canWrite}>
            <ImportButton onDone={setImported} />
          </Show>
          <span class="spacer" />
          <Show when={replica.role === 'owner'}>
            <Button look="quiet" icon={Trash} label="Delete room" onClick={() => openSheet('delete')} />
          </Show>
        </div>
        <Show when={imported()}>
          {(outcome) => (
            <div class="callout" classList={{ bad: !outcome().room }} role="status">
              <p>{outcome().report}</p>
              <Show when={outcome().room && outcome().room !== replica.id}>
                <a href={`/r/${outcome().room}`}>Open that room</a>
              </Show>
            </div>
          )}
        </Show>
      </section>
    </Dialog>
  )
}
