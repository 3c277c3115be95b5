import { createVirtualizer } from '@tanstack/solid-virtual'
import { createEffect, createMemo, For, type JSX, Show, untrack } from 'solid-js'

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
  const virtualizer = createVirtualizer({
    get count() {
      return props.items.length
    },
    // A new function for each list of items makes the virtualizer measure them again.
    get getItemKey() {
      const { items } = props
      return (index: number) => `${index}/${items.length}`
    },
    getScrollElement: () => scroller ?? null,
    estimateSize: (index) => {
      const item = props.items[index]
      return item ? props.heightOf(item) : 0
    },
    overscan: 8,
  })
  const current = createMemo(() => props.current)
  createEffect(() => {
    const item = current()
    const index = item ? untrack(() => props.items.indexOf(item)) : -1
    if (index !== -1) virtualizer.scrollToIndex(index)
  })
  return (
    <div class="virtual-list" ref={scroller}>
      <ul aria-label={props.label} style={{ height: `${virtualizer.getTotalSize()}px` }}>
        <For each={virtualizer.getVirtualItems()}>
          {(row) => (
            <li style={{ top: `${row.start}px`, height: `${row.size}px` }}>
              <Show when={props.items[row.index]} keyed>
                {(item) => props.children(item)}
              </Show>
            </li>
          )}
        </For>
      </ul>
    </div>
  )
}
