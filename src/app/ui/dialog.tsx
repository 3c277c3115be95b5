import X from 'lucide-solid/icons/x'
import { createUniqueId, type JSX, onCleanup, onMount } from 'solid-js'
import { Button } from './button.tsx'
import './dialog.css'

interface DialogProps {
  readonly title: string
  readonly onClose: () => void
  readonly class?: string
  readonly children: JSX.Element
}

/** Open for as long as it is mounted. The browser's own dialog traps the focus, and hands it back afterwards. */
export function Dialog(props: DialogProps): JSX.Element {
  const titleId = createUniqueId()
  let dialog: HTMLDialogElement | undefined
  onMount(() => {
    dialog?.showModal()
    // Otherwise the first control has it, and Enter would press a button that nobody chose.
    if (!dialog?.querySelector('[autofocus]')) dialog?.focus()
  })
  onCleanup(() => dialog?.close())
  const cancel = (event: Event): void => {
    event.preventDefault()
    props.onClose()
  }
  return (
    <dialog
      ref={dialog}
      class={`dialog ${props.class ?? ''}`}
      aria-labelledby={titleId}
      tabIndex={-1}
      onCancel={cancel}
      onPointerDown={(event) => event.target === dialog && props.onClose()}
    >
      <div class="dialog-body">
        <h2 id={titleId}>{props.title}</h2>
        {props.children}
        <Button
          class="dialog-close"
          look="icon"
          icon={X}
          label="Close"
          shortcut="Escape"
          onClick={props.onClose}
        />
      </div>
    </dialog>
  )
}
