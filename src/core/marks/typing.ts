import * as Y from 'yjs'
import { type Step, step } from './undo.ts'

/** Typing in shared texts. `undoManager` tracks one person's changes, and `finish` turns them into a step. */
export interface Typing {
  readonly undoManager: Y.UndoManager
  finish(): Step | undefined
}

export function startTyping(texts: Y.Text[]): Typing {
  // An editor adds itself as a tracked origin, so nobody else's typing is ever taken back.
  const undoManager = new Y.UndoManager(texts, { trackedOrigins: new Set() })
  const undoAll = (): Step => {
    while (undoManager.undo());
    return step('edit', redoAll)
  }
  const redoAll = (): Step => {
    while (undoManager.redo());
    return step('edit', undoAll)
  }
  const finish = (): Step | undefined => {
    undoManager.clear(false, true)
    if (undoManager.canUndo()) return step('edit', undoAll)
    undoManager.destroy()
    return undefined
  }
  return { undoManager, finish }
}
