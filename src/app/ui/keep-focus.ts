import { type Accessor, createComputed, createEffect, on } from 'solid-js'

/** Solid may move an element that stays in a list, and moving it drops the focus. Call this before drawing the list. */
export function keepFocusThrough(list: Accessor<unknown>): void {
  let focused: Element | null = null
  createComputed(
    on(list, () => {
      if (document.activeElement !== document.body) focused = document.activeElement
    }),
  )
  createEffect(
    on(list, () => {
      if (document.activeElement === document.body && focused instanceof HTMLElement)
        focused.focus({ preventScroll: true })
      focused = null
    }),
  )
}
