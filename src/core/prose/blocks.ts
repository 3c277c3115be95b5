import type { Side } from '../change/revision.ts'

/** Offsets into one side's text: `[from, to)`. */
export interface Source {
  readonly side: Side
  readonly from: number
  readonly to: number
}

/** Named as the elements that show them. */
export type Format = 'strong' | 'em' | 's' | 'code' | 'sup' | 'samp'

/**
 * A piece of a block's text with one look. When it is as long as its source, each character stands for one there.
 * Otherwise it stands for all of its source at once, as `&` does for `&amp;`.
 */
export interface Span extends Source {
  readonly text: string
  readonly formats: readonly Format[]
  readonly link?: string
  /** It is an image, and `text` describes it. */
  readonly image?: string
  /** It is a line break that the reader is meant to see. */
  readonly isBreak?: boolean
  /** A syntax colour, in code. */
  readonly token?: string
  readonly change?: 'added' | 'removed'
}

type Heading = `h${1 | 2 | 3 | 4 | 5 | 6}`
export type Tag =
  Heading | 'p' | 'pre' | 'hr' | 'blockquote' | 'aside' | 'ul' | 'ol' | 'li' | 'table' | 'tr' | 'th' | 'td'

/** A part of a rendered document. It has either blocks or spans. */
export interface Block extends Source {
  readonly tag: Tag
  readonly blocks?: readonly Block[]
  readonly spans?: readonly Span[]
  /** A word in its corner: a language, `front matter`, or a footnote's name. */
  readonly label?: string
  readonly language?: string
  readonly checked?: boolean
  /** Set when the change ticked or cleared the box. */
  readonly isToggled?: boolean
  readonly start?: number
  readonly align?: string
  /** `edited` also covers a change of source that renders the same, such as wrapping anew. */
  readonly change?: 'added' | 'removed' | 'edited'
}

export function isVerbatim({ text, from, to, image }: Span): boolean {
  return image === undefined && text.length === to - from
}

/** Part of a span's text. Of one that is not verbatim, any part stands for the whole source. */
export function sliceSpan(span: Span, start: number, end: number): Span {
  const text = span.text.slice(start, end)
  return isVerbatim(span)
    ? { ...span, text, from: span.from + start, to: span.from + end }
    : { ...span, text }
}

export function spansOf(block: Block): readonly Span[] {
  return block.spans ?? block.blocks?.flatMap(spansOf) ?? []
}
