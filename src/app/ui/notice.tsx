import { createSignal, type JSX, onCleanup, Show } from 'solid-js'
import './notice.css'

const PATIENCE_MS = 400

/** A whole page with one thing to say. */
export function Notice(props: { title: string; text?: string; children?: JSX.Element }): JSX.Element {
  return (
    <main class="notice">
      <a class="wordmark" href="/">
        stet
      </a>
      <h1>{props.title}</h1>
      <p class="soft">{props.text}</p>
      <div class="notice-actions">{props.children}</div>
    </main>
  )
}

/** Appears only after a moment, so that a quick load does not flash. */
export function Loading(): JSX.Element {
  const [isSlow, setSlow] = createSignal(false)
  const timer = setTimeout(setSlow, PATIENCE_MS, true)
  onCleanup(() => clearTimeout(timer))
  return (
    <Show when={isSlow()}>
      <div class="loading" aria-busy="true">
        <Notice title="Opening the room…" />
      </div>
    </Show>
  )
}
