import type { Accessor } from 'solid-js'

// These must match files.css.
export const HEADER_HEIGHT = 40
export const LINE_HEIGHT = 20
export const SECTION_GAP = 16

/** What one section of the scroll knows of its place in it. */
export interface Slot {
  /** The part of the section that is on the screen, in pixels from its top. */
  readonly window: Accessor<readonly [top: number, bottom: number]>
  /** There is no room for a margin, so cards stand between the lines. */
  readonly isInline: Accessor<boolean>
  /** The reader wants two sides, and there is room for them. */
  readonly isSplit: Accessor<boolean>
  /** The height that the scroll has set aside for it, from when it was last drawn or from a guess. */
  reserved(): number
  /** To be called when its lines have moved. */
  steady(isAside?: boolean): void
  /** Lets go of the place that was last gone to. */
  release(): void
}
