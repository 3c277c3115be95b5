import type { Surface } from '../../../canvas/surface.ts'
import type { Range } from '../../../core/anchors/anchor.ts'
import { HEADER_HEIGHT, LINE_HEIGHT } from './geometry.ts'

/** A line of a section, or the section's top, and how far below the top of the screen that is. */
export interface Hold {
  readonly section: number
  readonly range: Range | null
  readonly offset: number
}

export interface Sections {
  startOf(section: number): number
  sectionAt(height: number): number
  viewOf(section: number): Surface | undefined
}

/**
 * Keeps what is being read in its place while heights change: sections load, lines wrap and cards open, all of which
 * was guessed before. Browsers do that too, but not for boxes that are positioned and redrawn as these are.
 */
export class ScrollAnchor {
  readonly #scroller: HTMLElement
  readonly #sections: Sections
  #hold: Hold = { section: 0, range: null, offset: 0 }
  /** The hold is a place that was asked for, and may not be drawn yet. */
  #isPinned = false
  #scrollTop = 0

  constructor(scroller: HTMLElement, sections: Sections) {
    this.#scroller = scroller
    this.#sections = sections
  }

  get isPinned(): boolean {
    return this.#isPinned
  }

  /** Scrolls to a place, and keeps it there until the reader takes over. */
  pin(hold: Hold): void {
    this.#hold = hold
    this.#isPinned = true
    this.steady()
  }

  release(): void {
    if (this.#isPinned && this.#isDrawn()) this.#takeHold()
  }

  /** To be called on every scroll event, before anything is drawn for it. */
  scrolled(): void {
    if (this.#wasScrolled()) this.#takeHold()
  }

  /** Whoever has scrolled since the last look, be it CodeMirror steadying itself, knew better, unless we `insist`. */
  steady(insist = false): void {
    const scroller = this.#scroller
    if (!this.#isPinned && !insist && this.#wasScrolled()) {
      this.#takeHold()
    } else if (this.#isPinned || this.#isDrawn()) {
      const wanted = this.heightOf(this.#hold) - this.#hold.offset
      if (Math.abs(wanted - scroller.scrollTop) >= 1) scroller.scrollTop = wanted
      this.#scrollTop = scroller.scrollTop
    }
  }

  /** Pixels from the top of everything. A line that is not drawn yet counts as its section's top. */
  heightOf({ section, range }: Omit<Hold, 'offset'>): number {
    const view = this.#sections.viewOf(section)
    return view && range ? this.#topOf(view) + view.topOf(range) : this.#sections.startOf(section)
  }

  /** The first line that is clear of the file's header. While a place is still awaited, that place. */
  atTop(): Hold {
    if (!this.#isDrawn()) return this.#hold
    const { scrollTop } = this.#scroller
    const height = scrollTop + HEADER_HEIGHT + LINE_HEIGHT / 2
    const section = this.#sections.sectionAt(height)
    const view = scrollTop > this.#sections.startOf(section) ? this.#sections.viewOf(section) : undefined
    const range = (view && height > this.#topOf(view) && view.lineAt(height - this.#topOf(view))) || null
    return { section, range, offset: Math.round(this.heightOf({ section, range }) - scrollTop) }
  }

  /** When the page gets shorter, the browser pulls the position back to its end, and that is nobody's wish. */
  #wasScrolled(): boolean {
    const { scrollTop, scrollHeight, clientHeight } = this.#scroller
    if (scrollTop === this.#scrollTop) return false
    const end = scrollHeight - clientHeight
    return !(this.#scrollTop > end && scrollTop >= end - 1)
  }

  #takeHold(): void {
    this.#isPinned = false
    this.#hold = { ...this.#hold, range: null }
    this.#hold = this.atTop()
    this.#scrollTop = this.#scroller.scrollTop
  }

  #isDrawn(): boolean {
    return !this.#hold.range || this.#sections.viewOf(this.#hold.section) !== undefined
  }

  #topOf({ element }: Surface): number {
    return (
      element.getBoundingClientRect().top -
      this.#scroller.getBoundingClientRect().top +
      this.#scroller.scrollTop
    )
  }
}
