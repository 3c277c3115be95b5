import { readFile } from 'node:fs/promises'
import { pathToFileURL } from 'node:url'
import { convert } from 'ast-v8-to-istanbul'
import { parseAstAsync } from 'vite'

/** The part of Istanbul's format that lines are counted from, by the absolute path of each source file. */
export type Statements = Record<
  string,
  { statementMap: Record<string, { start: { line: number } }>; s: Record<string, number> }
>

/** The lines on which a statement starts, of those whose count of runs is accepted. */
export function linesOf(file: Statements[string] | undefined, accept: (runs: number) => boolean): number[] {
  if (!file) return []
  return Object.entries(file.statementMap).flatMap(([id, { start }]) =>
    accept(file.s[id] ?? 0) ? start.line : [],
  )
}

/** Read from the source itself, so that code which no test loads, or which the bundler drops, still counts. */
export async function executableLines(path: string): Promise<number[]> {
  const code = await readFile(path, 'utf8')
  const statements: Statements = await convert({
    code,
    ast: parseAstAsync(code, { lang: path.endsWith('x') ? 'tsx' : 'ts' }),
    coverage: { url: pathToFileURL(path).href, functions: [] },
  })
  const lines = Object.values(statements).flatMap((file) => linesOf(file, () => true))
  return [...new Set(lines)].sort((a, b) => a - b)
}
