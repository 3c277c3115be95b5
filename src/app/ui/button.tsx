import { type Component, type JSX, Show, splitProps } from 'solid-js'
import { Dynamic } from 'solid-js/web'
import { withShortcut } from './keys.tsx'
import './controls.css'

export interface ButtonProps extends JSX.ButtonHTMLAttributes<HTMLButtonElement> {
  readonly label: string
  readonly icon?: Component
  readonly shortcut?: string
  /** `icon` shows the icon alone, with the label as its tooltip and its name. */
  readonly look?: 'plain' | 'primary' | 'quiet' | 'icon' | 'link'
}

export function Button(props: ButtonProps): JSX.Element {
  const [own, rest] = splitProps(props, ['label', 'icon', 'shortcut', 'look', 'class', 'children'])
  return (
    <button
      type="button"
      class={`button button-${own.look ?? 'plain'} ${own.class ?? ''}`}
      title={own.shortcut || own.look === 'icon' ? withShortcut(own.label, own.shortcut) : undefined}
      {...rest}
    >
      <Dynamic component={own.icon} />
      <Show when={own.look !== 'icon'} fallback={<span class="visually-hidden">{own.label}</span>}>
        <span class="button-label">{own.label}</span>
      </Show>
      {own.children}
    </button>
  )
}
