import { createSignal, type JSX } from 'solid-js'

const MINUTE_MS = 60_000

const [now, setNow] = createSignal(Date.now())
setInterval(() => setNow(Date.now()), MINUTE_MS / 2)

function ago(at: number): string {
  const minutes = Math.floor((now() - at) / MINUTE_MS)
  if (minutes < 1) return 'now'
  if (minutes < 60) return `${minutes} min`
  if (minutes < 24 * 60) return `${Math.floor(minutes / 60)} h`
  return new Date(at).toLocaleDateString(undefined, { month: 'short', day: 'numeric' })
}

export function Time(props: { at: number }): JSX.Element {
  return (
    <span class="time" title={new Date(props.at).toLocaleString()}>
      {ago(props.at)}
    </span>
  )
}
