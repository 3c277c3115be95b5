import { standardKeymap } from '@codemirror/commands'
import type { Extension } from '@codemirror/state'
import { keymap } from '@codemirror/view'

/** Loaded after the first lines are painted, since CodeMirror's commands bring its whole language layer along. */
export const caretKeys: Extension = keymap.of(standardKeymap)
