import { createVirtualizer, defaultRangeExtractor } from '@tanstack/solid-virtual'
import { createEffect, createMemo, createSignal, For, type JSX, on, onCleanup, onMount } from 'solid-js'
import type { Revision } from '../../../core/change/revision.ts'
import { estimateRows } from '../../../core/change/row-layout.ts'
import { useRoom } from '../model/room.ts'
import { FileSection } from './file-section.tsx'
import { HEADER_HEIGHT, LINE_HEIGHT, SECTION_GAP, type Slot } from './geometry.ts'
import { Overview } from './overview.tsx'
import './files.css'

/** Narrower than this, a margin would leave too little room for the text. */
const LEAST_WIDTH_FOR_MARGIN = 960
const OVERVIEW_HEIGHT = 130

/** All files in one scroll, of which only those near the screen are drawn. Section 0 is the overview. */
export function FileScroll(props: { revision: Revision }): JSX.Element {
  const { attention, folding, following } = useRoom()
  const { files } = props.revision
  const indexes = new Map(files.map(({ path }, index) => [path, index + 1]))
  const indexOf = (path: string | null): number => (path === null ? 0 : (indexes.get(path) ?? 0))
  const estimates = files.map(({ hunks }) => HEADER_HEIGHT + estimateRows(hunks) * LINE_HEIGHT + SECTION_GAP)

  let scroller: HTMLElement | undefined
  const [scrollTop, setScrollTop] = createSignal(0)
  const [size, setSize] = createSignal({ width: innerWidth, height: innerHeight })
  const isInline = createMemo(() => size().width < LEAST_WIDTH_FOR_MARGIN)
  /** The section with the keyboard stays drawn, or scrolling away would interrupt someone who is typing. */
  let focused = 0

  const virtualizer = createVirtualizer({
    count: files.length + 1,
    getScrollElement: () => scroller ?? null,
    estimateSize: (index) => estimates[index - 1] ?? OVERVIEW_HEIGHT,
    overscan: 1,
    rangeExtractor: (range) => [...new Set([...defaultRangeExtractor(range), focused])].sort((a, b) => a - b),
  })
  // A section that is partly on the screen keeps its top where it is. CodeMirror steadies what is inside it.
  virtualizer.shouldAdjustScrollPositionOnItemSizeChange = ({ end }) => end <= (scroller?.scrollTop ?? 0)

  onMount(() => {
    const observer = new ResizeObserver(([entry]) => entry && setSize(entry.contentRect))
    if (scroller) observer.observe(scroller)
    onCleanup(() => observer.disconnect())
  })

  const onScroll = (): void => {
    const top = setScrollTop(scroller?.scrollTop ?? 0)
    const section = virtualizer.getVirtualItemForOffset(top + HEADER_HEIGHT)
    if (!scroller || !section) return
    const path = attention.setFile(files[section.index - 1]?.path ?? null)
    const underHeader = scroller.getBoundingClientRect().top + HEADER_HEIGHT + LINE_HEIGHT / 2
    const range = top > section.start ? attention.views.get(path ?? '')?.lineAt(underHeader) : undefined
    attention.setViewpoint({ path, range: range ?? null })
  }
  const goOwnWay = (): void => following.follow(undefined)

  // Brings the section near enough to be drawn. It then finds the line itself.
  createEffect(
    on(attention.destination, (destination) => {
      if (!destination || !scroller) return
      const { path, range, align, caret, keepsFolds } = destination
      if (!keepsFolds) goOwnWay()
      if (path === null || !indexes.has(path)) attention.goTo(undefined)
      else if (range) folding.setCollapsed(path, false)
      const section = virtualizer.measurementsCache[indexOf(path)]
      const isDrawn = path !== null && attention.views.has(path)
      const isInView = section && section.start >= scrollTop() && section.start < scrollTop() + size().height
      if (section && !(isDrawn && (range || caret === 'last')) && !(align === 'nearest' && isInView)) {
        scroller.scrollTop = section.start
      }
      attention.setFile(path)
    }),
  )

  return (
    <main
      class="file-scroll"
      classList={{ inline: isInline() }}
      ref={scroller}
      onScroll={onScroll}
      on:wheel={{ passive: true, handleEvent: goOwnWay }}
      onPointerDown={goOwnWay}
    >
      <div class="sections" style={{ height: `${virtualizer.getTotalSize()}px` }}>
        <For each={virtualizer.getVirtualItems()}>
          {(item) => {
            const { index } = item
            const file = files[index - 1]
            const slot: Slot = {
              isInline,
              window: () => [scrollTop() - item.start, scrollTop() - item.start + size().height],
            }
            let element: HTMLDivElement | undefined
            onMount(() => virtualizer.measureElement(element ?? null))
            return (
              <div
                ref={element}
                class="section"
                data-index={index}
                style={{ top: `${item.start}px` }}
                onFocusIn={() => {
                  focused = index
                }}
              >
                {file ? <FileSection file={file} slot={slot} /> : <Overview slot={slot} />}
              </div>
            )
          }}
        </For>
      </div>
      <p class="end-of-change">End of the change</p>
    </main>
  )
}
