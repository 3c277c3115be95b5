import X from 'lucide-solid/icons/x'
import { createSignal, For, type JSX, Show } from 'solid-js'
import { messageOf } from '../../core/errors.ts'
import { Button } from './button.tsx'
import './toast.css'

const SHOWN_MS = 8000

export interface Toast {
  readonly text: string
  readonly action?: { readonly label: string; readonly run: () => void }
  /** Stays until it is dismissed. Any other gives way to the next. */
  readonly stays?: boolean
}

const [toasts, setToasts] = createSignal<readonly Toast[]>([])

function dismiss(toast: Toast): void {
  setToasts((shown) => shown.filter((other) => other !== toast))
}

export function clearToast(): void {
  setToasts((shown) => shown.filter(({ stays }) => stays))
}

export function showToast(toast: Toast): void {
  clearToast()
  setToasts((shown) => [...shown, toast])
  if (!toast.stays) setTimeout(() => dismiss(toast), SHOWN_MS)
}

export function showFailure(error: unknown): void {
  showToast({ text: messageOf(error) })
}

export function Toasts(): JSX.Element {
  const act = (toast: Toast): void => {
    dismiss(toast)
    toast.action?.run()
  }
  return (
    <div class="toasts" aria-live="polite">
      <For each={toasts()}>
        {(toast) => (
          <div class="toast">
            <span>{toast.text}</span>
            <Show when={toast.action}>
              {(action) => <Button label={action().label} onClick={() => act(toast)} />}
            </Show>
            <Button look="icon" icon={X} label="Dismiss" onClick={() => dismiss(toast)} />
          </div>
        )}
      </For>
    </div>
  )
}
