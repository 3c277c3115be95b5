import Download from 'lucide-solid/icons/download'
import { createSignal, type JSX } from 'solid-js'
import { countOf } from '../../core/words.ts'
import { Button } from '../ui/button.tsx'
import { showFailure, showToast } from '../ui/toast.tsx'
import { download } from '../ui/transfer.ts'
import { useRoom } from './model/room.ts'

/** Saves the room as this device has it. It needs no hub, so it works when the link no longer does. */
export function ExportButton(): JSX.Element {
  const { replica, ledger } = useRoom()
  const [isBusy, setBusy] = createSignal(false)
  const save = async (): Promise<void> => {
    const { packRoom } = await import('../../sync/archives.ts')
    const { bytes, missing } = await packRoom(replica, ledger())
    download(`${replica.id}.stet`, bytes, 'application/zip')
    if (missing > 0)
      showToast({
        text: `All marks are in the file. It lacks ${countOf(missing, 'file')} that this device does not have.`,
      })
  }
  const onClick = (): void => {
    setBusy(true)
    save()
      .catch(showFailure)
      .finally(() => setBusy(false))
  }
  return (
    <Button
      icon={Download}
      label={isBusy() ? 'Exporting…' : 'Export'}
      disabled={isBusy()}
      onClick={onClick}
    />
  )
}
