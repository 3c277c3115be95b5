import type { JSX } from 'solid-js'

export function Banner(props: { text: string; isBad?: boolean; children?: JSX.Element }): JSX.Element {
  return (
    <div class="banner" classList={{ bad: props.isBad }} role={props.isBad ? 'alert' : 'status'}>
      <p>{props.text}</p>
      {props.children}
    </div>
  )
}
