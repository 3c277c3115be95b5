import * as Y from 'yjs'

interface Relayed {
  /** A tab says what it has, and gets the rest. */
  readonly stateVector?: Uint8Array
  readonly update?: Uint8Array
  readonly isAnswer?: boolean
}

/**
 * Keeps the tabs of one browser in step while the hub is away, and returns the way to stop. What comes from the hub
 * is not relayed, since each tab has its own link.
 */
export function relayBetweenTabs(
  name: string,
  doc: Y.Doc,
  isFromHub: (origin: unknown) => boolean,
): () => void {
  const channel = new BroadcastChannel(name)
  const post = (message: Relayed): void => channel.postMessage(message)
  const onUpdate = (update: Uint8Array, origin: unknown): void => {
    if (origin !== channel && !isFromHub(origin)) post({ update })
  }
  const askForRest = (): void => post({ stateVector: Y.encodeStateVector(doc) })
  channel.onmessage = ({ data }: MessageEvent<Relayed>) => {
    if (data.stateVector) post({ update: Y.encodeStateAsUpdate(doc, data.stateVector), isAnswer: true })
    if (!data.update) return
    Y.applyUpdate(doc, data.update, channel)
    // The update builds on something that only the other tab had from the hub.
    if (doc.store.pendingStructs && !data.isAnswer) askForRest()
  }
  doc.on('update', onUpdate)
  askForRest()
  return () => {
    doc.off('update', onUpdate)
    channel.close()
  }
}
