import { type JSX, Match, Show, Switch } from 'solid-js'
import { Button } from '../../ui/button.tsx'
import { useRoom } from '../model/room.ts'

function Banner(props: { text: string; isBad?: boolean; children?: JSX.Element }): JSX.Element {
  return (
    <div class="banner" classList={{ bad: props.isBad }} role={props.isBad ? 'alert' : 'status'}>
      <p>{props.text}</p>
      {props.children}
    </div>
  )
}

function OutboxBanner(): JSX.Element {
  const room = useRoom()
  const { outbox } = room.replica
  const refusal = (): string | undefined => {
    const parcel = outbox.parcel()
    return parcel?.state === 'refused' ? parcel.reason : undefined
  }
  const lasting = (): string => (outbox.isSaved() ? '' : ' Keep this page open until then.')
  return (
    <Switch>
      <Match when={refusal()}>
        <Banner isBad text={`Your Submit was not recorded. ${refusal()}`}>
          <Button label="Look again" onClick={() => room.openSheet('submit')} />
          <Button look="quiet" label="Dismiss" onClick={outbox.clear} />
        </Banner>
      </Match>
      <Match when={outbox.parcel() && room.sheet() !== 'submit'}>
        <Banner text={`Your Submit is queued, and goes out when the hub is back.${lasting()}`}>
          <Button label="Cancel Submit" onClick={outbox.clear} />
        </Banner>
      </Match>
    </Switch>
  )
}

/** Things that stay true until someone acts on them. */
export function Banners(): JSX.Element {
  const room = useRoom()
  const { link, device } = room.replica.reviewDoc
  return (
    <div class="banners">
      <Show when={link.trouble()}>
        {(trouble) => (
          <Banner
            isBad
            text={`${link.connection() === 'refused' ? 'The hub no longer accepts this link.' : trouble()} Your marks stay on this device.`}
          />
        )}
      </Show>
      <Show when={device.state() === 'failed'}>
        <Banner
          isBad
          text="This browser's storage is full or blocked, so your marks are not saved here. They still go to the hub while it can be reached."
        />
      </Show>
      <OutboxBanner />
      <Show when={room.revision().id !== room.ledger().latest.id}>
        <Banner text="The change has a newer revision. Marks follow their text into it.">
          <Button label="Show it" onClick={room.showLatest} />
        </Banner>
      </Show>
    </div>
  )
}
