import type { Extension } from '@codemirror/state'
import { highlightSpecialChars } from '@codemirror/view'

/** Shows the characters that can make code read differently from how it runs, beyond those that CodeMirror shows. */
export const invisibles: Extension = highlightSpecialChars({
  addSpecialChars: /[\u202a-\u202c\u2060-\u2064\u2068\u180e\u115f\u1160\u3164\uffa0\u{e0000}-\u{e007f}]/u,
  render(code, description) {
    const name = `U+${code.toString(16).toUpperCase().padStart(4, '0')}`
    return Object.assign(document.createElement('span'), {
      className: 'invisible-character',
      textContent: name,
      title: description ?? name,
    })
  },
})
