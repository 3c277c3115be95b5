import { createEffect, createSignal, type JSX, onCleanup, Show } from 'solid-js'
import type { Id } from '../../../core/id.ts'
import { listOf } from '../../../core/words.ts'
import { personOf } from '../model/people.ts'
import type { PlacedMark } from '../model/placed-marks.ts'
import { useRoom } from '../model/room.ts'

function Glimpsed(props: { mark: PlacedMark }): JSX.Element {
  const { news } = useRoom()
  const [isOnScreen, setOnScreen] = createSignal(false)
  // A hidden tab draws no frames, so nothing in it is reported.
  const observer = new IntersectionObserver((entries) => setOnScreen(entries.at(-1)?.isIntersecting ?? false))
  onCleanup(() => observer.disconnect())
  createEffect(() => isOnScreen() && !document.hidden && news.glimpse(props.mark))
  return (
    <span class="tag new" ref={(sign) => observer.observe(sign)}>
      new
    </span>
  )
}

export function NewSign(props: { mark: PlacedMark }): JSX.Element {
  const { news } = useRoom()
  return (
    <Show when={news.isNew(props.mark)}>
      <Glimpsed mark={props.mark} />
    </Show>
  )
}

/** Who else is editing or answering a mark. */
export function Writers(props: { mark: Id }): JSX.Element {
  const { people } = useRoom()
  const names = (): string[] =>
    [...people.here().values()].flatMap((tab) => (tab.writing === props.mark ? personOf(tab).name : []))
  return (
    <Show when={names().length > 0}>
      <p class="card-aside writers">{`${listOf(names())} ${names().length > 1 ? 'are' : 'is'} writing…`}</p>
    </Show>
  )
}
