import { LanguageDescription } from '@codemirror/language'
import { languages } from '@codemirror/language-data'
import type { Parser, Tree } from '@lezer/common'
import { highlightTree, type Tag, tagHighlighter, tags } from '@lezer/highlight'
import { COLOURS, type Colour, type Tokens } from './colours.ts'

/** A long parse gives way this often, so that a small file need not wait for it. */
const SLICE_MS = 30

/** Few and quiet: strong colour is kept for marks and people. */
const TAGS: Record<Colour, Tag[]> = {
  keyword: [tags.keyword, tags.modifier, tags.operatorKeyword, tags.processingInstruction],
  string: [tags.string, tags.regexp, tags.monospace, tags.url, tags.attributeValue],
  literal: [tags.number, tags.bool, tags.null, tags.atom, tags.escape],
  comment: [tags.comment, tags.meta],
  type: [tags.typeName, tags.className, tags.namespace, tags.tagName],
  function: [
    tags.function(tags.variableName),
    tags.function(tags.propertyName),
    tags.attributeName,
    tags.link,
  ],
  strong: [tags.heading, tags.strong],
  emphasis: [tags.emphasis],
}
const HIGHLIGHTER = tagHighlighter(COLOURS.map((colour, index) => ({ tag: TAGS[colour], class: `${index}` })))

export type Language = { readonly path: string } | { readonly name: string }

function find(language: Language): LanguageDescription | null {
  if ('path' in language)
    return LanguageDescription.matchFilename(languages, language.path.replace(/^.*\//s, ''))
  return (
    LanguageDescription.matchLanguageName(languages, language.name, false) ??
    find({ path: `.${language.name}` })
  )
}

async function parse(parser: Parser, text: string): Promise<Tree> {
  const parsing = parser.startParse(text)
  for (;;) {
    for (const until = performance.now() + SLICE_MS; performance.now() < until; ) {
      const tree = parsing.advance()
      if (tree) return tree
    }
    await new Promise((resume) => setTimeout(resume))
  }
}

/** Undefined when there is no grammar for the language. */
export async function tokenize(language: Language, text: string): Promise<Tokens | undefined> {
  const parser = (await find(language)?.load())?.language.parser
  if (!parser) return undefined
  const [starts, ends, colours]: [number[], number[], number[]] = [[], [], []]
  highlightTree(await parse(parser, text), HIGHLIGHTER, (from, to, classes) => {
    starts.push(from)
    ends.push(to)
    // Inherited classes come first, and the token's own last.
    colours.push(Number(classes.slice(classes.lastIndexOf(' ') + 1)))
  })
  return { starts: Uint32Array.from(starts), ends: Uint32Array.from(ends), colours: Uint8Array.from(colours) }
}
