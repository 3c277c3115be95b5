import { createResource, type JSX, Match, Show, Switch } from 'solid-js'
import { Brief } from '../../core/brief/brief.ts'
import { messageOf } from '../../core/errors.ts'
import type { Hash } from '../../core/hash.ts'
import { useRoom } from '../room/model/room.ts'
import { Button } from '../ui/button.tsx'
import { Dialog } from '../ui/dialog.tsx'
import { BriefView } from './brief-view.tsx'

/** A brief as the hub recorded it. */
export function RecordedSheet(props: { id: Hash; onClose: () => void }): JSX.Element {
  const { replica, ledger } = useRoom()
  const [brief] = createResource(async () => Brief.parse(await replica.contents.json(props.id)))
  const index = (): number => ledger().submissions.findIndex((submission) => submission.brief === props.id)
  return (
    <Dialog title={`Brief ${index() + 1} is recorded`} class="brief-dialog" onClose={props.onClose}>
      <Show when={ledger().submissions[index()]}>
        {(submission) => (
          <p class="soft">
            {submission().by.name} submitted it on{' '}
            {new Date(submission().createdAt).toLocaleString(undefined, {
              dateStyle: 'medium',
              timeStyle: 'short',
            })}
            . The Markdown is all that an agent needs.
          </p>
        )}
      </Show>
      <Switch fallback={<p class="brief soft">Loading the brief…</p>}>
        <Match when={brief.error}>
          <p class="callout bad">This brief is not on this device yet. {messageOf(brief.error)}</p>
        </Match>
        <Match when={brief()}>
          {(loaded) => (
            <BriefView brief={loaded()}>
              <Button look="primary" label="Done" onClick={props.onClose} />
            </BriefView>
          )}
        </Match>
      </Switch>
    </Dialog>
  )
}
