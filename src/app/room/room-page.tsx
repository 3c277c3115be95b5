import { createEffect, createResource, createSignal, type JSX, Match, on, Show, Switch } from 'solid-js'
import type { Revision } from '../../core/change/revision.ts'
import { messageOf, StetError } from '../../core/errors.ts'
import type { Ledger } from '../../core/room/ledger.ts'
import { choosePass, storePass } from '../../sync/pass.ts'
import { openReplica, type Replica } from '../../sync/replica.ts'
import { Button } from '../ui/button.tsx'
import { Loading, Notice } from '../ui/notice.tsx'
import { RoomScreen } from './room-screen.tsx'

async function enter(room: string): Promise<Replica> {
  // A link that was copied out of a sentence often brings its full stop or bracket along.
  const linked = /^#([\w-]+)/.exec(location.hash)?.[1]
  const pass = await choosePass(room, linked)
  // Unless it is stored, the address bar is the only place from which a reload can get the secret.
  if (storePass(room, pass)) history.replaceState(null, '', `${location.pathname}${location.search}`)
  return openReplica(room, pass)
}

function Failure(props: { error: unknown }): JSX.Element {
  const known = (): StetError | undefined => (props.error instanceof StetError ? props.error : undefined)
  return (
    <Notice
      title={known()?.message ?? 'The room cannot be opened.'}
      text={known()?.next ?? messageOf(props.error)}
    >
      <Show when={known()?.kind !== 'refused'}>
        <Button look="primary" label="Try again" onClick={() => location.reload()} />
      </Show>
    </Notice>
  )
}

function WithLedger(props: { replica: Replica; ledger: Ledger }): JSX.Element {
  const { contents, ledgerDoc } = props.replica
  const [revision, setRevision] = createSignal<Revision>()
  const [error, setError] = createSignal<unknown>()
  const showLatest = (): void => {
    const { id } = props.ledger.latest
    contents.revision(id).then((loaded) => id === props.ledger.latest.id && setRevision(loaded), setError)
  }
  // The hub's first word replaces what this device remembered. After that, the reader decides when to move on.
  let hasHeardFromHub = false
  createEffect(
    on([ledgerDoc.link.connection, () => props.ledger], ([connection]) => {
      if (!hasHeardFromHub || !revision()) showLatest()
      hasHeardFromHub ||= connection !== 'connecting'
    }),
  )
  return (
    <Show when={revision()} fallback={error() ? <Failure error={error()} /> : <Loading />}>
      {(shown) => (
        <RoomScreen
          replica={props.replica}
          ledger={() => props.ledger}
          revision={shown}
          showLatest={showLatest}
        />
      )}
    </Show>
  )
}

function WithReplica(props: { replica: Replica }): JSX.Element {
  const { ledger, ledgerError, ledgerDoc } = props.replica
  return (
    <Switch fallback={<Loading />}>
      <Match when={ledgerError()}>{(error) => <Failure error={error()} />}</Match>
      <Match when={ledger()}>{(known) => <WithLedger replica={props.replica} ledger={known()} />}</Match>
      <Match when={ledgerDoc.link.connection() === 'refused'}>
        <Notice title="This link no longer opens the room." text="Ask the room's owner for a new link." />
      </Match>
      <Match when={ledgerDoc.link.connection() === 'offline'}>
        <Notice
          title="This room is not on this device yet."
          text={ledgerDoc.link.trouble() ?? 'It will open as soon as the hub can be reached.'}
        />
      </Match>
    </Switch>
  )
}

export function RoomPage(props: { id: string }): JSX.Element {
  const [replica] = createResource(() => enter(props.id))
  // Pasting a link over the room's own address changes only the fragment, and so loads nothing by itself.
  window.addEventListener('hashchange', () => location.reload())
  return (
    <Switch fallback={<Loading />}>
      <Match when={replica.error}>{(error) => <Failure error={error()} />}</Match>
      <Match when={replica()}>{(opened) => <WithReplica replica={opened()} />}</Match>
    </Switch>
  )
}
