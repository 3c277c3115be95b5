import type { Definition, Nodes, PhrasingContent, RootContent, Table } from 'mdast'
import { fromMarkdown } from 'mdast-util-from-markdown'
import { frontmatterFromMarkdown } from 'mdast-util-frontmatter'
import { gfmFromMarkdown } from 'mdast-util-gfm'
import { frontmatter } from 'micromark-extension-frontmatter'
import { gfm } from 'micromark-extension-gfm'
import type { Side } from '../change/revision.ts'
import type { Block, Format, Source, Span } from './blocks.ts'
import { type Located, locateLines, locateText } from './locate.ts'

const MATTERS = ['yaml' as const, 'toml' as const]
const FORMATS = { strong: 'strong', emphasis: 'em', delete: 's' } as const satisfies Record<string, Format>

type Look = Pick<Span, 'formats' | 'link'>
const PLAIN: Look = { formats: [] }

function parse(source: string): readonly RootContent[] {
  // GFM's transform finds a few more bare addresses, but leaves the text around them without its place in the source.
  const fromGfm = gfmFromMarkdown().map((extension) => ({ ...extension, transforms: [] }))
  return fromMarkdown(source, {
    extensions: [gfm(), frontmatter(MATTERS)],
    mdastExtensions: [fromGfm, frontmatterFromMarkdown(MATTERS)],
  }).children
}

function definitionsIn(node: Nodes): Definition[] {
  if (node.type === 'definition') return [node]
  return 'children' in node ? node.children.flatMap(definitionsIn) : []
}

class Reader {
  readonly #source: string
  readonly #side: Side
  readonly #addresses: ReadonlyMap<string, string>

  constructor(source: string, side: Side, nodes: readonly RootContent[]) {
    this.#source = source
    this.#side = side
    // Reversed, because the first definition of a name wins.
    const definitions = nodes.flatMap(definitionsIn).reverse()
    this.#addresses = new Map(definitions.map(({ identifier, url }) => [identifier, url]))
  }

  block(node: RootContent): Block {
    const where = this.#whereIs(node)
    const blocks = (children: readonly RootContent[]): Block[] => children.map((child) => this.block(child))
    switch (node.type) {
      case 'heading':
        return { ...where, tag: `h${node.depth}`, spans: this.#spans(node.children, PLAIN) }
      case 'paragraph':
        return { ...where, tag: 'p', spans: this.#spans(node.children, PLAIN) }
      case 'thematicBreak':
        return { ...where, tag: 'hr', spans: [] }
      case 'blockquote':
        return { ...where, tag: 'blockquote', blocks: blocks(node.children) }
      case 'footnoteDefinition':
        return { ...where, tag: 'aside', label: node.label ?? undefined, blocks: blocks(node.children) }
      case 'list':
        return {
          ...where,
          tag: node.ordered ? 'ol' : 'ul',
          start: node.start ?? undefined,
          blocks: blocks(node.children),
        }
      case 'listItem':
        return { ...where, tag: 'li', checked: node.checked ?? undefined, blocks: blocks(node.children) }
      case 'table':
        return this.#table(node)
      case 'code':
        return this.#code(node.value, where, node.lang ?? undefined)
      case 'html':
        return this.#code(node.value, where, 'html', 'HTML, not rendered')
      case 'definition':
        return { ...where, tag: 'p', spans: [this.#asWritten(where, { formats: ['samp'] })] }
      default:
        return this.#code('value' in node ? node.value : '', where, node.type, 'front matter')
    }
  }

  #table(table: Table): Block {
    const rows = table.children.map(
      (row, index): Block => ({
        ...this.#whereIs(row),
        tag: 'tr',
        blocks: row.children.map((cell, column) => ({
          ...this.#whereIs(cell),
          tag: index === 0 ? 'th' : 'td',
          align: table.align?.[column] ?? undefined,
          spans: this.#spans(cell.children, PLAIN),
        })),
      }),
    )
    return { ...this.#whereIs(table), tag: 'table', blocks: rows }
  }

  #code(text: string, where: Source, language: string | undefined, label = language): Block {
    const hasFence =
      label === 'front matter' || /^(```|~~~)/.test(this.#source.slice(where.from, where.from + 3))
    const from = hasFence ? this.#source.indexOf('\n', where.from) + 1 : where.from
    return {
      ...where,
      tag: 'pre',
      label,
      language,
      spans: this.#withLook(locateLines(text, this.#source, from), PLAIN),
    }
  }

  #spans(nodes: readonly PhrasingContent[], look: Look): Span[] {
    const adding = (format: Format): Look => ({ ...look, formats: [...look.formats, format] })
    return nodes.flatMap((node): Span | Span[] => {
      const where = this.#whereIs(node)
      switch (node.type) {
        case 'text':
          return this.#withLook(locateText(node.value, this.#source, where.from, where.to), look)
        case 'inlineCode': {
          const ticks = this.#source.slice(where.from, where.to).search(/[^`]/)
          const pieces = locateText(node.value, this.#source, where.from + ticks, where.to - ticks, true)
          return this.#withLook(pieces, adding('code'))
        }
        case 'strong':
        case 'emphasis':
        case 'delete':
          return this.#spans(node.children, adding(FORMATS[node.type]))
        case 'link':
        case 'linkReference':
          return this.#spans(node.children, { ...look, link: this.#addressOf(node) })
        case 'image':
        case 'imageReference':
          return { ...where, ...look, text: node.alt ?? '', image: this.#addressOf(node) }
        case 'break':
          return { ...where, ...look, text: '\n', isBreak: true }
        case 'footnoteReference':
          return { ...where, ...adding('sup'), text: node.label ?? '' }
        default:
          return /^<br\s*\/?>$/i.test(node.value)
            ? { ...where, ...look, text: '\n', isBreak: true }
            : this.#asWritten(where, adding('samp'))
      }
    })
  }

  #addressOf(node: { url: string } | { identifier: string }): string {
    return 'url' in node ? node.url : (this.#addresses.get(node.identifier) ?? '')
  }

  #asWritten(where: Source, look: Look): Span {
    return { ...where, ...look, text: this.#source.slice(where.from, where.to) }
  }

  #withLook(pieces: readonly Located[], look: Look): Span[] {
    return pieces.map((piece) => ({ ...piece, ...look, side: this.#side }))
  }

  #whereIs({ position }: Nodes): Source {
    return { side: this.#side, from: position?.start.offset ?? 0, to: position?.end.offset ?? 0 }
  }
}

/** GitHub's Markdown, with front matter, as blocks that know their source. HTML and definitions are shown as written. */
export function readMarkdown(source: string, side: Side): Block[] {
  const nodes = parse(source)
  const reader = new Reader(source, side, nodes)
  return nodes.map((node) => reader.block(node))
}
