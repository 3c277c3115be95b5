import { createMemo, type JSX, Show } from 'solid-js'
import { isDiscardable } from '../../../core/marks/state.ts'
import { countOf, listOf } from '../../../core/words.ts'
import { Button } from '../../ui/button.tsx'
import { Dialog } from '../../ui/dialog.tsx'
import { useRoom } from '../model/room.ts'

export function DiscardDialog(props: { onClose: () => void }): JSX.Element {
  const { marks, ledger, acting } = useRoom()
  const threads = createMemo(() =>
    marks
      .all()
      .map(({ thread }) => thread())
      .filter((thread) => isDiscardable(thread, ledger())),
  )
  const count = (): string => countOf(threads().length, 'mark')
  const authors = (): string => listOf([...new Set(threads().map(({ mark }) => mark.author.name))])
  const discard = (): void => {
    const report = `Discarded ${count()}.`
    props.onClose()
    acting.act((reviewer) => reviewer.discard(ledger()), report)
  }
  return (
    <Dialog title="Discard the pending review?" onClose={props.onClose}>
      <Show when={threads().length > 0} fallback={<p>Nothing is pending, so there is nothing to discard.</p>}>
        <p>
          This clears {count()} by {authors()}, for everyone in the room. Nothing is sent, and you can undo
          it.
        </p>
      </Show>
      <div class="dialog-actions">
        <Button label="Keep them" autofocus onClick={props.onClose} />
        <Button
          look="primary"
          label={`Discard ${count()}`}
          disabled={threads().length === 0}
          onClick={discard}
        />
      </div>
    </Dialog>
  )
}
