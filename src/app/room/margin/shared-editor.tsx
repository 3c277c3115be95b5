import { type JSX, onCleanup, Show } from 'solid-js'
import type * as Y from 'yjs'
import type { TextEditor } from '../../../canvas/text-editor.ts'
import { startTyping } from '../../../core/marks/typing.ts'
import { Button } from '../../ui/button.tsx'
import { useRoom } from '../model/room.ts'
import { TextBox } from './text-box.tsx'

interface SharedEditorProps {
  readonly label: string
  readonly body: Y.Text
  readonly replacement?: Y.Text
  readonly showsReplacement?: boolean
  readonly onDone: () => void
  /** More controls for the last line. */
  readonly children?: JSX.Element
}

/** Edits a posted text in place. Each keystroke is in the review at once, so there is nothing to save or cancel. */
export function SharedEditor(props: SharedEditorProps): JSX.Element {
  const { acting, replica } = useRoom()
  const typing = startTyping(props.replacement ? [props.body, props.replacement] : [props.body])
  onCleanup(() => acting.record(typing.finish()))
  const common = {
    undoManager: typing.undoManager,
    awareness: replica.reviewDoc.link.provider.awareness,
    onAccept: props.onDone,
    onEscape: props.onDone,
  }
  return (
    <>
      <Show when={props.showsReplacement && props.replacement}>
        {(replacement) => <TextBox isCode label="Replacement" shared={replacement()} {...common} />}
      </Show>
      <TextBox
        label={props.label}
        placeholder="Write in Markdown"
        shared={props.body}
        ref={(editor: TextEditor) => editor.focus()}
        {...common}
      />
      <div class="card-line">
        {props.children}
        <span class="spacer" />
        <Button label="Done" shortcut="Mod+Enter" onClick={props.onDone} />
      </div>
    </>
  )
}
