import QrIcon from 'lucide-solid/icons/qr-code'
import { createSignal, type JSX, Show } from 'solid-js'
import { messageOf } from '../../../core/errors.ts'
import { linkTo } from '../../../core/room/protocol.ts'
import type { Role } from '../../../core/room/role.ts'
import { Button } from '../../ui/button.tsx'
import { CopyButton } from '../../ui/copy-button.tsx'
import { QrCode } from '../../ui/qr-code.tsx'
import { useRoom } from '../model/room.ts'

const LINKS: Record<Role, { title: string; text: string }> = {
  reviewer: { title: "Reviewer's link", text: 'Can read, mark and submit.' },
  viewer: { title: "Viewer's link", text: 'Can only read.' },
  owner: { title: "Owner's link", text: 'Yours alone, and never shown here. Running stet prints it.' },
}

function ReplaceLink(props: { of: Role; onClose: () => void }): JSX.Element {
  const { hub, keepPass } = useRoom().replica
  const [failure, setFailure] = createSignal<string>()
  const replace = async (): Promise<void> => {
    const pass = await hub.replaceLink(props.of)
    const isKept = keepPass(pass)
    props.onClose()
    if (props.of !== 'owner') return
    // This page's own sockets have just been closed with the old link.
    if (!isKept) history.replaceState(null, '', `#${pass.secret}`)
    location.reload()
  }
  return (
    <div class="callout bad" role="alert">
      <p>{failure() ?? 'The old link stops working at once, also for those who are here with it.'}</p>
      <Button label="Cancel" onClick={props.onClose} />
      <Button
        look="primary"
        label="Replace it"
        onClick={() => replace().catch((error) => setFailure(messageOf(error)))}
      />
    </div>
  )
}

export function SharedLink(props: { of: Role; origin: string; secret?: string }): JSX.Element {
  const { id, role } = useRoom().replica
  const { title, text } = LINKS[props.of]
  const [showsCode, setShowsCode] = createSignal(false)
  const [isReplacing, setReplacing] = createSignal(false)
  const link = (): string => linkTo(props.origin, id, props.secret ?? '')
  return (
    <section class="share-part" aria-label={title}>
      <header>
        <h3>{title}</h3>
        <p class="soft">{text}</p>
        <Show when={role === 'owner'}>
          <Button look="link" label="Replace link" onClick={() => setReplacing(true)} />
        </Show>
      </header>
      <Show when={props.secret}>
        <div class="inline-form">
          <input
            class="field"
            readOnly
            aria-label={title}
            value={link()}
            onFocus={(event) => event.currentTarget.select()}
          />
          <CopyButton label="Copy" text={link} />
          <Button
            icon={QrIcon}
            label="QR code"
            aria-pressed={showsCode()}
            onClick={() => setShowsCode(!showsCode())}
          />
        </div>
      </Show>
      <Show when={showsCode()}>
        <QrCode text={link()} label={`${title} as a QR code`} />
      </Show>
      <Show when={isReplacing()}>
        <ReplaceLink of={props.of} onClose={() => setReplacing(false)} />
      </Show>
    </section>
  )
}
