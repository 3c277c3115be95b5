import Check from 'lucide-solid/icons/check'
import Copy from 'lucide-solid/icons/copy'
import { createSignal, type JSX } from 'solid-js'
import { Button } from './button.tsx'
import { copyText } from './transfer.ts'

const FEEDBACK_MS = 2000

export function CopyButton(props: { label: string; text: () => string }): JSX.Element {
  const [outcome, setOutcome] = createSignal<'Copied' | 'Could not copy'>()
  const copy = async (): Promise<void> => {
    setOutcome((await copyText(props.text())) ? 'Copied' : 'Could not copy')
    setTimeout(() => setOutcome(undefined), FEEDBACK_MS)
  }
  return (
    <Button icon={outcome() === 'Copied' ? Check : Copy} label={outcome() ?? props.label} onClick={copy} />
  )
}
