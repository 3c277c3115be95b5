import { type JSX, Show } from 'solid-js'
import type { TextEditor } from '../../../canvas/text-editor.ts'
import type { MarkDraft } from '../../../sync/drafts.ts'
import { Button } from '../../ui/button.tsx'
import type { PlacedDraft } from '../model/cards.ts'
import { hasWords, replaceableText } from '../model/marking.ts'
import { useRoom } from '../model/room.ts'
import { focusWhenWanted } from './focus.ts'
import { TextBox } from './text-box.tsx'
import { VerbMenu } from './verb-menu.tsx'
import { describeWhere, Origin } from './where.tsx'

/** A mark that is being written. Every keystroke goes into its draft. */
export function Composer(props: { card: PlacedDraft }): JSX.Element {
  const { replica, marking, attention, ledger } = useRoom()
  const { draft, placement } = props.card
  const change = (changes: Partial<MarkDraft>): void => replica.drafts.put({ ...draft, ...changes })
  const original = replaceableText(draft.anchor)
  const canPost = (): boolean => hasWords(draft) || draft.verb !== ledger().pack.defaultVerb
  const post = (): void => void (canPost() && marking.post(draft))
  // Escape never throws words away: it only hands the keyboard back to the text.
  const leave = (): void =>
    hasWords(draft) ? attention.views.get(placement()?.path ?? '')?.focus() : marking.dropDraft(draft)

  let form: HTMLElement | undefined
  const editors: { body?: TextEditor; replacement?: TextEditor } = {}
  focusWhenWanted(draft.id, () => {
    const editor = draft.replacement === null ? editors.body : editors.replacement
    editor?.focus()
    requestAnimationFrame(() => form?.scrollIntoView({ block: 'nearest' }))
  })
  const toggleReplacement = (): void => {
    const { replacement, setAside = original } = draft
    change(
      replacement === null ? { replacement: setAside ?? null } : { replacement: null, setAside: replacement },
    )
    attention.giveFocusTo(draft.id)
  }

  return (
    <article class="card composer" aria-label={`New mark, ${describeWhere(placement())}`} ref={form}>
      <header class="card-line">
        <VerbMenu verb={draft.verb} onChoose={(verb) => change({ verb })} />
        <span class="spacer" />
        <span class="card-where">{describeWhere(placement())}</span>
      </header>
      <Origin anchor={draft.anchor} placement={placement()} />
      <Show when={draft.replacement !== null}>
        <TextBox
          isCode
          label="Replacement"
          placeholder="Empty: removes the marked text"
          value={draft.replacement ?? ''}
          onInput={(replacement) => change({ replacement })}
          onAccept={post}
          onEscape={leave}
          ref={(editor: TextEditor) => {
            editors.replacement = editor
          }}
        />
      </Show>
      <TextBox
        label="Comment"
        placeholder={
          draft.replacement === null
            ? 'Write a comment, in Markdown'
            : 'Say why, or describe the change in words'
        }
        value={draft.body}
        onInput={(body) => change({ body })}
        onAccept={post}
        onEscape={leave}
        ref={(editor: TextEditor) => {
          editors.body = editor
        }}
      />
      <footer class="card-line">
        <Show when={original !== undefined}>
          <Button
            look="link"
            label={draft.replacement === null ? 'Replace text' : 'Words only'}
            onClick={toggleReplacement}
          />
        </Show>
        <span class="spacer" />
        <Button look="quiet" label="Cancel" onClick={() => marking.dropDraft(draft)} />
        <Button look="primary" label="Add mark" shortcut="Mod+Enter" disabled={!canPost()} onClick={post} />
      </footer>
    </article>
  )
}
