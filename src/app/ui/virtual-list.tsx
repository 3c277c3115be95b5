import { createEffect, createMemo, createSignal, For, type JSX, on, onCleanup, onMount, Show } from 'solid-js'
import { createIndexesBetween, startsOf } from './stacked.ts'

/** Rows this far out of view are drawn too, so that Tab finds the next one. */
const OVERSCAN = 160

interface VirtualListProps<T> {
  readonly label: string
  readonly items: readonly T[]
  readonly heightOf: (item: T) => number
  /** Kept in view as it changes. */
  readonly current?: T
  readonly children: (item: T) => JSX.Element
}

/** A scrolling list that draws only the rows in view. */
export function VirtualList<T extends object>(props: VirtualListProps<T>): JSX.Element {
  let scroller: HTMLDivElement | undefined
  const [top, setTop] = createSignal(0)
  const [height, setHeight] = createSignal(innerHeight)
  const starts = createMemo(() => startsOf(props.items.map(props.heightOf)))
  const startOf = (index: number): number => starts()[index] ?? 0
  const drawn = createIndexesBetween(
    starts,
    () => top() - OVERSCAN,
    () => top() + height() + OVERSCAN,
  )

  onMount(() => {
    const observer = new ResizeObserver(([entry]) => entry && setHeight(entry.contentRect.height))
    if (scroller) observer.observe(scroller)
    onCleanup(() => observer.disconnect())
  })
  createEffect(
    on(
      createMemo(() => props.current),
      (item) => {
        const index = item ? props.items.indexOf(item) : -1
        const wanted = Math.min(Math.max(top(), startOf(index + 1) - height()), startOf(index))
        if (scroller && index !== -1 && wanted !== top()) scroller.scrollTop = wanted
      },
    ),
  )

  return (
    <div
      class="virtual-list"
      ref={scroller}
      onScroll={({ currentTarget }) => setTop(currentTarget.scrollTop)}
    >
      <ul aria-label={props.label} style={{ height: `${starts().at(-1)}px` }}>
        <For each={drawn()}>
          {(index) => (
            <li style={{ top: `${startOf(index)}px`, height: `${startOf(index + 1) - startOf(index)}px` }}>
              <Show when={props.items[index]} keyed>
                {(item) => props.children(item)}
              </Show>
            </li>
          )}
        </For>
      </ul>
    </div>
  )
}
