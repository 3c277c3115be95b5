import Upload from 'lucide-solid/icons/upload'
import { createSignal, type JSX } from 'solid-js'
import { messageOf, StetError } from '../../core/errors.ts'
import type { Id } from '../../core/id.ts'
import { LIMITS, megabytes } from '../../core/limits.ts'
import { Button } from '../ui/button.tsx'

export interface ImportOutcome {
  readonly report: string
  /** Undefined when nothing was imported. */
  readonly room?: Id
}

async function importFile(file: File): Promise<ImportOutcome> {
  if (file.size > LIMITS.bytesPerArchive)
    throw new StetError(
      `${file.name} is over ${megabytes(LIMITS.bytesPerArchive)}.`,
      'Share its link instead.',
    )
  const { importRoom } = await import('../../sync/archives.ts')
  return importRoom(new Uint8Array(await file.arrayBuffer()))
}

export function ImportButton(props: { onDone: (outcome: ImportOutcome) => void }): JSX.Element {
  const [isBusy, setBusy] = createSignal(false)
  const choose = (): void => {
    const input = Object.assign(document.createElement('input'), { type: 'file' })
    input.onchange = async () => {
      const [file] = input.files ?? []
      if (!file) return
      setBusy(true)
      props.onDone(await importFile(file).catch((error: unknown) => ({ report: messageOf(error) })))
      setBusy(false)
    }
    input.click()
  }
  return (
    <Button icon={Upload} label={isBusy() ? 'Importing…' : 'Import'} disabled={isBusy()} onClick={choose} />
  )
}
