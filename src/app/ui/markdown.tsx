import DOMPurify from 'dompurify'
import { micromark } from 'micromark'
import { gfm, gfmHtml } from 'micromark-extension-gfm'
import type { JSX } from 'solid-js'
import './markdown.css'

const OPTIONS = { extensions: [gfm()], htmlExtensions: [gfmHtml()] }

/** micromark already writes HTML as text and drops unsafe links. DOMPurify is the second lock on the same door. */
function render(markdown: string): Node[] {
  const fragment = DOMPurify.sanitize(micromark(markdown, OPTIONS), {
    USE_PROFILES: { html: true },
    FORBID_ATTR: ['id', 'style'],
    RETURN_DOM_FRAGMENT: true,
  })
  if (!fragment) return [document.createTextNode(markdown)]
  // Loading an image would tell its host who is reading, so it becomes a link that the reader may follow.
  for (const image of fragment.querySelectorAll('img')) {
    const href = image.getAttribute('src') ?? ''
    image.replaceWith(
      Object.assign(document.createElement('a'), { href, textContent: `Image: ${image.alt || href}` }),
    )
  }
  for (const link of fragment.querySelectorAll('a'))
    Object.assign(link, { target: '_blank', rel: 'noopener noreferrer' })
  return [...fragment.childNodes]
}

export function Markdown(props: { text: string }): JSX.Element {
  return <div class="markdown">{render(props.text)}</div>
}
