import * as Y from 'yjs'

/** Runs `change` as one transaction, and returns what it added to the document, if anything. */
export function captureUpdate(doc: Y.Doc, change: () => void): Uint8Array | undefined {
  // There can be several: Yjs tidies formatted text in a transaction of its own.
  const captured: Uint8Array[] = []
  const capture = (update: Uint8Array): void => void captured.push(update)
  doc.on('update', capture)
  try {
    doc.transact(change)
  } finally {
    doc.off('update', capture)
  }
  return captured.length > 1 ? Y.mergeUpdates(captured) : captured[0]
}

/**
 * Yjs parks what it cannot integrate yet, and tries it again inside later updates, so a corrupt one would fail an
 * honest one. This forgets whatever is parked, and says whether there was any.
 */
export function dropParked({ store }: Y.Doc): boolean {
  const hadParked = store.pendingStructs !== null || store.pendingDs !== null
  store.pendingStructs = null
  store.pendingDs = null
  return hadParked
}
