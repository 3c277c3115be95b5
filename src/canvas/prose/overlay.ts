import type { Highlight } from '../surface.ts'

export interface Located {
  readonly highlight: Highlight
  /** In the window. */
  readonly rects: readonly DOMRect[]
}

/** Draws highlights and the caret as boxes behind the text, which so never has to be cut up under a selection. */
export class Overlay {
  readonly element = Object.assign(document.createElement('div'), {
    className: 'prose-overlay',
    ariaHidden: 'true',
  })
  readonly #boxes = this.element.appendChild(document.createElement('div'))
  readonly #caret = this.element.appendChild(
    Object.assign(document.createElement('div'), { className: 'prose-caret' }),
  )

  draw(located: readonly Located[]): void {
    const origin = this.element.getBoundingClientRect()
    const groups = located.map(({ highlight: { id, look, colour, label }, rects }) => {
      const group = Object.assign(document.createElement('div'), { className: `highlight-${look}` })
      if (id) group.dataset.id = id
      if (colour) group.style.setProperty('--highlight', colour)
      for (const rect of rects) place(group.appendChild(document.createElement('span')), rect, origin)
      if (label && rects[0]) {
        const flag = group.appendChild(document.createElement('div'))
        flag.dataset.label = label
        place(flag, new DOMRect(origin.x, rects[0].y, origin.width, 0), origin)
      }
      return group
    })
    this.#boxes.replaceChildren(...groups)
  }

  showCaret(rect: DOMRect | undefined, shouldScroll = false): void {
    this.#caret.hidden = !rect
    if (rect) place(this.#caret, rect, this.element.getBoundingClientRect())
    if (shouldScroll) this.#caret.scrollIntoView({ block: 'nearest' })
  }

  /** The id of the smallest highlight at a point in the window. */
  idAt(x: number, y: number): string | undefined {
    const hits = [...this.#boxes.querySelectorAll<HTMLElement>('[data-id]')].flatMap((group) => {
      const rects = [...group.querySelectorAll('span')].map((box) => box.getBoundingClientRect())
      const isHit = rects.some(
        ({ left, right, top, bottom }) => x >= left && x <= right && y >= top && y <= bottom,
      )
      return isHit ? { id: group.dataset.id, size: rects.reduce((sum, { width }) => sum + width, 0) } : []
    })
    return hits.sort((a, b) => a.size - b.size)[0]?.id
  }
}

function place({ style }: HTMLElement, { x, y, width, height }: DOMRect, origin: DOMRect): void {
  Object.assign(style, {
    left: `${x - origin.x}px`,
    top: `${y - origin.y}px`,
    width: `${width}px`,
    height: `${height}px`,
  })
}
