import { createResource, type JSX, Show } from 'solid-js'
import { type Access, linkTo } from '../../../core/room/protocol.ts'
import { CopyButton } from '../../ui/copy-button.tsx'
import { Dialog } from '../../ui/dialog.tsx'
import { useRoom } from '../model/room.ts'

function SharedLink(props: { title: string; text: string; link: string }): JSX.Element {
  return (
    <section class="shared-link">
      <h3>{props.title}</h3>
      <p class="soft">{props.text}</p>
      <div class="inline-form">
        <input
          class="field"
          readOnly
          aria-label={props.title}
          value={props.link}
          onFocus={(event) => event.currentTarget.select()}
        />
        <CopyButton label="Copy" text={() => props.link} />
      </div>
    </section>
  )
}

export function ShareDialog(props: { onClose: () => void }): JSX.Element {
  const { replica } = useRoom()
  const [access] = createResource<Access>(() => replica.hub.access().catch(() => replica.pass), {
    initialValue: replica.pass,
  })
  const link = (secret: string): string => linkTo(access().origin, replica.id, secret)
  return (
    <Dialog title="Share this room" class="share-dialog" onClose={props.onClose}>
      <Show when={access().secrets.reviewer}>
        {(secret) => (
          <SharedLink title="Reviewer's link" text="Can read, mark and submit." link={link(secret())} />
        )}
      </Show>
      <SharedLink title="Viewer's link" text="Can only read." link={link(access().secrets.viewer)} />
      <Show when={/\/\/(127\.|localhost\b|\[::1\])/.test(access().origin)}>
        <p class="callout">
          <span>
            These links work on this machine only. To let others in, start with{' '}
            <code>stet --host 0.0.0.0</code>.
          </span>
        </p>
      </Show>
    </Dialog>
  )
}
