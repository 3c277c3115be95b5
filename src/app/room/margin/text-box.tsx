import { createEffect, type JSX, on, onCleanup, onMount } from 'solid-js'
import { type SharedText, TextEditor } from '../../../canvas/text-editor.ts'
import { LIMITS } from '../../../core/limits.ts'
import { showToast } from '../../ui/toast.tsx'

interface CommonProps {
  readonly label: string
  readonly placeholder?: string
  readonly isCode?: boolean
  readonly onAccept: () => void
  readonly onEscape: () => void
  readonly ref?: (editor: TextEditor) => void
}

type TextBoxProps = CommonProps &
  ({ readonly value: string; readonly onInput: (text: string) => void } | SharedText)

function tooLong(): void {
  showToast({ text: `A text can have at most ${LIMITS.charsPerText} characters. Split it, or shorten it.` })
}

export function TextBox(props: TextBoxProps): JSX.Element {
  let parent: HTMLDivElement | undefined
  onMount(() => {
    if (!parent) return
    const editor = new TextEditor({
      parent,
      text: 'shared' in props ? props : { initial: props.value, onChange: (text) => props.onInput(text) },
      label: props.label,
      placeholder: props.placeholder ?? '',
      isCode: props.isCode ?? false,
      onAccept: () => props.onAccept(),
      onEscape: () => props.onEscape(),
      onTooLong: tooLong,
    })
    onCleanup(() => editor.destroy())
    if ('value' in props)
      createEffect(
        on(
          () => props.value,
          (text) => editor.show(text),
          { defer: true },
        ),
      )
    props.ref?.(editor)
  })
  return <div class="text-box" classList={{ code: props.isCode }} ref={parent} />
}
