import {
  defaultKeymap,
  history,
  historyKeymap,
  insertNewline,
  insertNewlineKeepIndent,
} from '@codemirror/commands'
import { EditorState, type Extension, Prec, Transaction } from '@codemirror/state'
import { EditorView, keymap, placeholder } from '@codemirror/view'
import { yCollab, yUndoManagerKeymap } from 'y-codemirror.next'
import type { Awareness } from 'y-protocols/awareness'
import type * as Y from 'yjs'
import { LIMITS } from '../core/limits.ts'

/** A text that only this device has, such as a draft. */
export interface OwnText {
  readonly initial: string
  readonly onChange: (text: string) => void
}

/** A text of the review, in which others may be typing too. */
export interface SharedText {
  readonly shared: Y.Text
  readonly undoManager: Y.UndoManager
  /** With it, the others' carets show. */
  readonly awareness: Awareness | null
}

export interface TextEditorOptions {
  readonly parent: HTMLElement
  readonly text: OwnText | SharedText
  readonly label: string
  readonly placeholder: string
  readonly isCode: boolean
  readonly onAccept: () => void
  readonly onEscape: () => void
  readonly onTooLong: () => void
}

function bind(text: OwnText | SharedText): Extension {
  if ('shared' in text) {
    return [
      yCollab(text.shared, text.awareness, { undoManager: text.undoManager }),
      keymap.of(yUndoManagerKeymap),
    ]
  }
  return [
    history(),
    keymap.of(historyKeymap),
    EditorView.updateListener.of(({ docChanged, state, transactions }) => {
      // Writing back what another tab typed would overwrite what it has typed since.
      const isEcho = transactions.every((change) => change.annotation(Transaction.remote))
      if (docChanged && !isEcho) text.onChange(state.doc.toString())
    }),
  ]
}

function limitLength(onTooLong: () => void): Extension {
  return EditorState.changeFilter.of((change) => {
    // Another person's edit has no user event, and must go through for the two texts to stay the same.
    const isOwnGrowth =
      change.annotation(Transaction.userEvent) && change.newDoc.length > change.startState.doc.length
    if (!isOwnGrowth || change.newDoc.length <= LIMITS.charsPerText) return true
    onTooLong()
    return false
  })
}

/** The box in which a comment, a reply or a replacement is written. Enter is a new line, so it is safe for an IME. */
export class TextEditor {
  readonly #view: EditorView

  constructor({ parent, text, isCode, ...options }: TextEditorOptions) {
    const run = (action: () => void) => (): boolean => {
      action()
      return true
    }
    const keys = keymap.of([
      { key: 'Mod-Enter', run: run(options.onAccept), stopPropagation: true },
      { key: 'Escape', run: run(options.onEscape), stopPropagation: true },
      { key: 'Enter', run: isCode ? insertNewlineKeepIndent : insertNewline },
    ])
    this.#view = new EditorView({
      parent,
      doc: 'shared' in text ? text.shared.toString() : text.initial,
      extensions: [
        Prec.high(keys),
        bind(text),
        keymap.of(defaultKeymap),
        limitLength(options.onTooLong),
        placeholder(options.placeholder),
        // Offsets must match the shared text's, whatever a script put in it, and yet pasted line ends must work.
        EditorState.lineSeparator.of('\n'),
        EditorView.clipboardInputFilter.of((pasted) => pasted.replace(/\r\n?/g, '\n')),
        EditorView.lineWrapping,
        EditorView.contentAttributes.of({ 'aria-label': options.label, spellcheck: `${!isCode}` }),
      ],
    })
  }

  /** For an own text that was changed elsewhere, such as in another tab. */
  show(text: string): void {
    const { doc } = this.#view.state
    const annotations = [Transaction.remote.of(true), Transaction.addToHistory.of(false)]
    if (doc.toString() !== text)
      this.#view.dispatch({ changes: { from: 0, to: doc.length, insert: text }, annotations })
  }

  focus(): void {
    this.#view.dispatch({ selection: { anchor: this.#view.state.doc.length } })
    this.#view.focus()
  }

  destroy(): void {
    this.#view.destroy()
  }
}
