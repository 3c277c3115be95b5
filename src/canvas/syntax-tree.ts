import type { Parser, Tree } from '@lezer/common'
import type { SourceText } from '../core/change/source-text.ts'

/** Parsing gives way to the page this often. */
const SLICE_MS = 8
const MAX_CHARS = 8_000_000

async function parserFor(path: string): Promise<Parser | undefined> {
  const { findLanguage } = await import('./languages.ts')
  return (await findLanguage(path)?.load())?.language.parser
}

async function parse(path: string, { content }: SourceText): Promise<Tree | undefined> {
  const parser = content.length > 0 && content.length <= MAX_CHARS ? await parserFor(path) : undefined
  const parsing = parser?.startParse(content)
  while (parsing) {
    await new Promise((resume) => setTimeout(resume))
    for (const until = performance.now() + SLICE_MS; performance.now() < until; ) {
      const tree = parsing.advance()
      if (tree) return tree
    }
  }
  return undefined
}

const trees = new WeakMap<SourceText, Promise<Tree | undefined>>()

/**
 * Parses a whole side of a file, not the rows of its diff, so that colours are right where a hunk starts inside a
 * comment or a string. Undefined when there is no grammar for it, or none can be fetched.
 */
export function syntaxTreeOf(path: string, text: SourceText): Promise<Tree | undefined> {
  const tree = trees.get(text) ?? parse(path, text).catch(() => void trees.delete(text))
  trees.set(text, tree)
  return tree
}
