import {
  createEffect,
  createMemo,
  createResource,
  createSignal,
  type JSX,
  Match,
  on,
  Show,
  Switch,
} from 'solid-js'
import type { DiffView } from '../../../canvas/diff-view.ts'
import type { FileChange } from '../../../core/change/revision.ts'
import { estimateRows } from '../../../core/change/row-layout.ts'
import type { Texts } from '../../../core/change/rows.ts'
import { messageOf } from '../../../core/errors.ts'
import { Button } from '../../ui/button.tsx'
import { createMarginLayout } from '../margin/layout.ts'
import { Margin } from '../margin/margin.tsx'
import type { Card } from '../model/cards.ts'
import { isSameList } from '../model/equality.ts'
import { useRoom } from '../model/room.ts'
import { whyNoLines } from './file-facts.tsx'
import { FileHeader } from './file-header.tsx'
import { FileText } from './file-text.tsx'
import { HEADER_HEIGHT, LINE_HEIGHT, type Slot } from './geometry.ts'
import { SelectionToolbar } from './selection-toolbar.tsx'

/** One file on its sheet of paper, with its cards beside it. */
export function FileSection(props: { file: FileChange; slot: Slot }): JSX.Element {
  const { file, slot } = props
  const { replica, cards, folding, attention } = useRoom()
  const isOpen = createMemo(() => !folding.isCollapsed(file.path))
  const noLines = whyNoLines(file)
  const [texts, { refetch }] = createResource(
    () => isOpen() && !noLines,
    async (): Promise<Texts> => {
      const [before, after] = await Promise.all([
        replica.contents.text(file, 'old'),
        replica.contents.text(file, 'new'),
      ])
      return { old: before, new: after }
    },
  )
  createEffect(on(replica.history.link.connection, () => texts.error && refetch(), { defer: true }))

  const [view, setView] = createSignal<DiffView | undefined>(undefined, { equals: false })
  const ownCards = createMemo((): readonly Card[] => cards.inFile(file.path), undefined, {
    equals: isSameList,
  })
  const shownCards = createMemo(
    () => ownCards().filter((card) => view() || !card.placement()?.range),
    undefined,
    {
      equals: isSameList,
    },
  )
  const layout = createMarginLayout(shownCards, slot, () => (slot.isInline() ? HEADER_HEIGHT : 0), view)

  // Without lines there is nowhere further to go than the top of the section.
  createEffect(() => {
    const hasNoText = !isOpen() || noLines || texts.error
    if (hasNoText && attention.destination()?.path === file.path) attention.goTo(undefined)
  })

  return (
    <section class="spread" aria-label={file.path}>
      <div class="sheet">
        <FileHeader file={file} />
        <div style={{ height: `${layout.lead()}px` }} />
        <Show when={isOpen()}>
          <Switch
            fallback={
              <div aria-busy="true" style={{ height: `${estimateRows(file.hunks) * LINE_HEIGHT}px` }} />
            }
          >
            <Match when={noLines}>
              <p class="file-note">{noLines}</p>
            </Match>
            <Match when={texts.error}>
              <p class="file-note">
                This file is not on this device yet. {messageOf(texts.error)}
                <Button label="Try again" onClick={refetch} />
              </p>
            </Match>
            <Match when={texts()}>
              {(loaded) => (
                <div class="file-text">
                  <FileText
                    file={file}
                    texts={loaded()}
                    cards={ownCards()}
                    spaces={layout.spaces()}
                    onLayout={setView}
                  />
                  <Show when={attention.selection()?.path === file.path}>
                    <SelectionToolbar view={view} />
                  </Show>
                </div>
              )}
            </Match>
          </Switch>
        </Show>
      </div>
      <Margin layout={layout} />
    </section>
  )
}
