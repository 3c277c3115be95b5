import { For, type JSX } from 'solid-js'
import { IS_APPLE } from '../../canvas/platform.ts'

const NAMES: Readonly<Record<string, string>> = {
  Mod: IS_APPLE ? '⌘' : 'Ctrl',
  Escape: 'Esc',
  ArrowUp: '↑',
  ArrowDown: '↓',
}

/** An event's key as shortcuts are written: `c`, `?`, `Shift+S`, `Mod+Z`. */
export function shortcutOf(event: KeyboardEvent): string {
  const hasMod = IS_APPLE ? event.metaKey : event.ctrlKey && !event.getModifierState('AltGraph')
  const hasOther = IS_APPLE
    ? event.ctrlKey
    : event.metaKey || (event.altKey && !event.getModifierState('AltGraph'))
  const isLetter = event.key.length === 1 && event.key.toLowerCase() !== event.key.toUpperCase()
  // Shift is already spelt out in a sign such as `?`.
  const hasShift = event.shiftKey && (isLetter || event.key.length > 1)
  const letter = hasMod || hasShift ? event.key.toUpperCase() : event.key.toLowerCase()
  return [hasOther && 'Other', hasMod && 'Mod', hasShift && 'Shift', isLetter ? letter : event.key]
    .filter(Boolean)
    .join('+')
}

/** Whether a key is text for a field, and so no shortcut. */
export function isTyping({ target, isComposing }: KeyboardEvent): boolean {
  return isComposing || (target instanceof Element && target.closest('input, textarea, .text-box') !== null)
}

function partsOf(shortcut: string): string[] {
  return shortcut.split(/\+(?=.)/).map((part) => NAMES[part] ?? part)
}

export function withShortcut(label: string, shortcut: string | undefined): string {
  return shortcut ? `${label} (${partsOf(shortcut).join('+')})` : label
}

export function Keys(props: { shortcut: string }): JSX.Element {
  return (
    <span class="keys">
      <For each={partsOf(props.shortcut)}>{(part) => <kbd>{part}</kbd>}</For>
    </span>
  )
}
