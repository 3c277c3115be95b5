import { type Accessor, createSignal, onCleanup } from 'solid-js'
import type { Id } from '../../core/id.ts'
import type { Role } from '../../core/room/role.ts'
import { countDrafts } from '../../sync/drafts.ts'
import { type Parcel, storedParcel } from '../../sync/outbox.ts'
import { storedPass } from '../../sync/pass.ts'
import { roomsOnDevice, type Summary, storedSummary } from '../../sync/summary.ts'
import { storedUnsynced } from '../../sync/unsynced.ts'

export interface ListedRoom extends Summary {
  readonly id: Id
  /** Undefined for a room that came from a file. */
  readonly role: Role | undefined
  /** Marks with changes that no hub has. */
  readonly unsynced: number
  readonly drafts: number
  readonly submit: Parcel['state'] | undefined
}

function listRooms(): ListedRoom[] {
  const rooms = roomsOnDevice().flatMap((id) => {
    const summary = storedSummary(id)
    const unsent = {
      unsynced: storedUnsynced(id)?.length ?? 0,
      drafts: countDrafts(id),
      submit: storedParcel(id)?.state,
    }
    return summary ? { ...summary, ...unsent, id, role: storedPass(id)?.role } : []
  })
  return rooms.sort((a, b) => b.openedAt - a.openedAt)
}

/** This device's rooms, the last opened first. It follows what other tabs do; call `reread` after a change here. */
export function watchRooms(): [rooms: Accessor<ListedRoom[]>, reread: () => void] {
  const [rooms, setRooms] = createSignal(listRooms())
  const reread = (): void => void setRooms(listRooms())
  for (const event of ['storage', 'pageshow']) {
    window.addEventListener(event, reread)
    onCleanup(() => window.removeEventListener(event, reread))
  }
  return [rooms, reread]
}
