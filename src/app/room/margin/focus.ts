import { createEffect, untrack } from 'solid-js'
import type { Id } from '../../../core/id.ts'
import { useRoom } from '../model/room.ts'

/** Calls `focus` whenever the room asks for `id` to have the keyboard, also if it asked before this was drawn. */
export function focusWhenWanted(id: Id, focus: () => void): void {
  const { attention } = useRoom()
  createEffect(() => {
    if (attention.wantsFocus() !== id) return
    attention.giveFocusTo(undefined)
    // By then the element is in the page, and any editor inside it exists.
    queueMicrotask(() => untrack(focus))
  })
}
