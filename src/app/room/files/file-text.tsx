import { createEffect, createMemo, type JSX, on, onCleanup, onMount, untrack } from 'solid-js'
import { DiffView } from '../../../canvas/diff-view.ts'
import type { Highlight } from '../../../canvas/highlights.ts'
import type { Space } from '../../../canvas/spaces.ts'
import type { Range } from '../../../core/anchors/anchor.ts'
import type { FileChange } from '../../../core/change/revision.ts'
import { layOutRows } from '../../../core/change/row-layout.ts'
import type { Rows, Texts } from '../../../core/change/rows.ts'
import { colourOf } from '../../ui/avatar.tsx'
import type { Card } from '../model/cards.ts'
import { isSameJson } from '../model/equality.ts'
import { personOf } from '../model/people.ts'
import { type Room, useRoom } from '../model/room.ts'

interface FileTextProps {
  readonly file: FileChange
  readonly texts: Texts
  readonly cards: readonly Card[]
  readonly spaces: readonly Space[]
  /** Hears of the view whenever its lines have moved, and of its end. */
  readonly onLayout: (view: DiffView | undefined) => void
}

function isSameLayout(a: Rows, b: Rows): boolean {
  return a.count === b.count && JSON.stringify(a.runs) === JSON.stringify(b.runs)
}

function highlightsOf({ attention }: Room, path: string, cards: readonly Card[]): Highlight[] {
  const marked = cards.flatMap((card) => {
    const range = card.placement()?.range
    const isActive = attention.isActive(card.id)
    const isOver = 'standing' in card && card.standing() === 'resolved'
    return range && (isActive || !isOver) ? { id: card.id, range, look: isActive ? 'active' : 'mark' } : []
  })
  const selection = attention.selection()
  return selection?.path === path ? [...marked, { range: selection.range, look: 'selected' }] : marked
}

/** What the others have selected in a file, or are writing about. */
function peopleIn({ people, revision }: Room, path: string): Highlight[] {
  return [...people.here().values()].flatMap((tab) => {
    const draft = typeof tab.writing === 'string' ? null : tab.writing
    const spot = tab.selection ?? draft
    if (!spot?.range || spot.path !== path || tab.revision !== revision().id) return []
    const { name } = personOf(tab)
    const label = spot === draft ? `${name} is writing…` : name
    return { range: spot.range, look: 'person', colour: colourOf(tab.person), label }
  })
}

/** Keeps a `DiffView` in step with the room. */
export function FileText(props: FileTextProps): JSX.Element {
  const room = useRoom()
  const { attention, folding } = room
  const { file, texts } = props
  const { path } = file

  const marked = (): Range[] => props.cards.flatMap((card) => card.placement()?.range ?? [])
  const rows = createMemo(
    () => layOutRows(file.hunks, texts, [...folding.unfolded(path), ...marked()]),
    undefined,
    {
      equals: isSameLayout,
    },
  )

  const others = createMemo(() => peopleIn(room, path), undefined, { equals: isSameJson })

  const onSelect = (range: Range | undefined): void => {
    if (attention.selection()?.path !== path) attention.clearSelection()
    attention.select(range && { path, range })
  }
  const onLeave = (direction: 1 | -1): void => {
    const { files } = room.revision()
    const next = files[files.indexOf(file) + direction]
    if (next) attention.goTo({ path: next.path, align: 'nearest', caret: direction > 0 ? 'first' : 'last' })
  }

  let parent: HTMLDivElement | undefined
  onMount(() => {
    if (!parent) return
    const view: DiffView = new DiffView({
      parent,
      file,
      rows: rows(),
      isWholeFile: room.revision().kind === 'files',
      onUnfold: (lines) => folding.unfold(path, lines),
      onSelect,
      onLeave,
      onPoint: ([narrowest]) =>
        narrowest?.id ? attention.bringForward(narrowest.id) : attention.activate(undefined),
      onLayout: () => props.onLayout(view),
    })
    attention.views.set(path, view)
    props.onLayout(view)
    onCleanup(() => {
      if (attention.selection()?.path === path) attention.select(undefined)
      attention.views.delete(path)
      props.onLayout(undefined)
      view.destroy()
    })

    createEffect(on(rows, (laidOut) => view.setRows(laidOut)))
    createEffect(() => {
      const highlights = [...highlightsOf(room, path, props.cards), ...others()]
      untrack(() => view.setHighlights(highlights))
    })
    createEffect(
      on(
        () => props.spaces,
        (spaces) => view.setSpaces(spaces),
      ),
    )
    createEffect(
      on(attention.destination, (destination) => {
        if (destination?.path !== path) return
        const { range, align = 'center', caret, keepsFolds } = destination
        attention.goTo(undefined)
        if (range && !keepsFolds) {
          folding.unfold(path, range)
          view.setRows(rows())
        }
        if (range) view.scrollTo(range, align)
        if (caret) view.focus(caret === 'first' || caret === 'last' ? caret : (range ?? 'first'))
        if (range && caret === 'around') view.select(range)
      }),
    )
  })
  return <div ref={parent} />
}
