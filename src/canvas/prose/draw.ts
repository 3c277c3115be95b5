import type { Side } from '../../core/change/revision.ts'
import type { SideLines } from '../../core/change/rows.ts'
import { type Block, isVerbatim, type Source, type Span, sliceSpan } from '../../core/prose/blocks.ts'
import { countOf } from '../../core/words.ts'
import { INVISIBLE, showInvisible } from '../invisible-characters.ts'
import type { Fold } from './folds.ts'

/** Something in the page that stands for source: a text node, an image, or a block without blocks inside. */
export interface Drawn<Part extends Node = Node> extends Source {
  readonly node: Part
  /** Each of the node's characters stands for one of the source. */
  readonly isVerbatim?: boolean
}

export interface Links {
  /** A URL for one of the repository's own images. Undefined when the room does not have it. */
  imageAt(link: string, side: Side): Promise<string> | undefined
  /** The way to follow a link to a file of the change. Undefined when it leads to none. */
  openerOf(link: string): (() => void) | undefined
}

const CHANGE_TAGS = { added: 'ins', removed: 'del' } as const

function element<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  properties: Partial<HTMLElementTagNameMap[Tag]>,
  ...children: Node[]
): HTMLElementTagNameMap[Tag] {
  const made = Object.assign(document.createElement(tag), properties)
  made.append(...children)
  return made
}

/** Builds the page for blocks, and remembers what each part of it stands for. */
export class Drawing {
  readonly spans: Drawn[] = []
  readonly leaves: Array<Drawn<HTMLElement>> = []
  readonly #links: Links

  constructor(links: Links) {
    this.#links = links
  }

  block(block: Block): HTMLElement {
    const { tag, side, from, to, change, label, checked } = block
    const node = document.createElement(tag)
    if (change) node.dataset.change = change
    if (label) node.dataset.corner = label
    if (block.start !== undefined) node.setAttribute('start', `${block.start}`)
    if (block.align) node.style.textAlign = block.align
    if (checked !== undefined) {
      const ariaLabel = `${checked ? 'Done' : 'To do'}${block.isToggled ? ', changed' : ''}`
      const className = `task ${checked ? 'checked' : ''} ${block.isToggled ? 'toggled' : ''}`
      node.append(element('span', { className, role: 'img', ariaLabel }))
    }
    if (!block.blocks) this.leaves.push({ node, side, from, to })
    for (const child of block.blocks ?? []) node.append(this.block(child))
    for (const span of block.spans ?? []) node.append(this.#span(span))
    // What scrolls sideways has to be within the keyboard's reach.
    return tag === 'table' ? element('div', { className: 'table', tabIndex: 0 }, node) : node
  }

  fold({ hidden, lines }: Fold, onUnfold: (lines: SideLines) => void): HTMLElement {
    const textContent = `Show ${countOf(hidden.length, 'unchanged block')}`
    const node = element('button', {
      type: 'button',
      className: 'prose-fold',
      textContent,
      onclick: () => onUnfold(lines),
    })
    this.leaves.push({ node, side: 'new', from: hidden[0]?.from ?? 0, to: hidden.at(-1)?.to ?? 0 })
    return node
  }

  #span(span: Span): Node {
    let node = this.#content(span)
    if (span.token) node = element('span', { className: `token-${span.token}` }, node)
    for (const format of span.formats) node = element(format, {}, node)
    if (span.link !== undefined) node = this.#link(span.link, node)
    return span.change ? element(CHANGE_TAGS[span.change], {}, node) : node
  }

  #content(span: Span): Node {
    if (span.isBreak) return document.createElement('br')
    if (span.image !== undefined) return this.#remember(span, this.#image(span, span.image))
    const content = document.createDocumentFragment()
    let done = 0
    const addText = (to: number): void => {
      if (to > done)
        content.append(this.#remember(sliceSpan(span, done, to), new Text(span.text.slice(done, to))))
    }
    for (const { index, 0: character } of span.text.matchAll(INVISIBLE)) {
      addText(index)
      done = index + character.length
      content.append(
        this.#remember(sliceSpan(span, index, done), showInvisible(character.codePointAt(0) ?? 0)),
      )
    }
    addText(span.text.length)
    return content
  }

  /** Loading a remote image would tell its host who is reading, so it becomes a link that the reader may follow. */
  #image({ text, side }: Span, link: string): Node {
    const url = this.#links.imageAt(link, side)
    if (!url)
      return this.#link(
        link,
        element('span', { className: 'absent-image', textContent: `Image: ${text || link}` }),
      )
    const image = element('img', { alt: text, title: link, draggable: false })
    url.then((src) => Object.assign(image, { src })).catch(() => {})
    return image
  }

  #link(link: string, content: Node): HTMLElement {
    const anchor = element('a', { title: link, draggable: false }, content)
    if (/^(https?|mailto):/i.test(link))
      return Object.assign(anchor, { href: link, target: '_blank', rel: 'noopener noreferrer' })
    const open = this.#links.openerOf(link)
    const onclick = (event: Event): void => {
      event.preventDefault()
      open?.()
    }
    return open ? Object.assign(anchor, { href: '', onclick }) : anchor
  }

  #remember(span: Span, node: Node): Node {
    const { side, from, to } = span
    this.spans.push({ node, side, from, to, isVerbatim: node instanceof Text && isVerbatim(span) })
    return node
  }
}
