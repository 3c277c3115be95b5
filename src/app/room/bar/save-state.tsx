import CircleAlert from 'lucide-solid/icons/circle-exclamation-point'
import CloudCheck from 'lucide-solid/icons/cloud-check'
import CloudOff from 'lucide-solid/icons/cloud-off'
import CloudUpload from 'lucide-solid/icons/cloud-upload'
import { type Component, createMemo, type JSX, onCleanup } from 'solid-js'
import { Dynamic } from 'solid-js/web'
import type { Replica } from '../../../sync/replica.ts'
import { useRoom } from '../model/room.ts'

interface Saved {
  readonly text: string
  readonly icon: Component
  readonly tone: 'calm' | 'warn' | 'bad'
  /** Closing the page now would lose something. */
  readonly isAtRisk?: boolean
}

function savedOf({ reviewDoc, unsynced, drafts }: Replica): Saved {
  const device = reviewDoc.device.state()
  const connection = reviewDoc.link.connection()
  const isOnHub = unsynced() === undefined
  if (!drafts.areSaved()) return { text: 'Draft not saved', icon: CircleAlert, tone: 'bad', isAtRisk: true }
  if (!isOnHub && device === 'saving')
    return { text: 'Saving…', icon: CloudUpload, tone: 'calm', isAtRisk: true }
  if (!isOnHub && device === 'failed')
    return { text: 'Not saved', icon: CircleAlert, tone: 'bad', isAtRisk: true }
  if (connection === 'connecting') return { text: 'Connecting…', icon: CloudUpload, tone: 'calm' }
  const where = isOnHub ? 'Saved on the hub' : 'Saved on this device'
  if (connection !== 'online') return { text: `Offline · ${where}`, icon: CloudOff, tone: 'warn' }
  if (device === 'failed') return { text: `${where} only`, icon: CircleAlert, tone: 'warn' }
  return { text: where, icon: isOnHub ? CloudCheck : CloudUpload, tone: 'calm' }
}

/** Where this person's work is, from real acknowledgements alone. */
export function SaveState(): JSX.Element {
  const { replica } = useRoom()
  const saved = createMemo(() => savedOf(replica))
  const warn = (event: Event): void => {
    if (saved().isAtRisk || !replica.outbox.isSaved()) event.preventDefault()
  }
  window.addEventListener('beforeunload', warn)
  onCleanup(() => window.removeEventListener('beforeunload', warn))
  return (
    <span
      class="save-state"
      data-tone={saved().tone}
      data-copy={replica.offlineCopy().state}
      title={saved().text}
    >
      <Dynamic component={saved().icon} />
      <span class="truncate">{saved().text}</span>
    </span>
  )
}
