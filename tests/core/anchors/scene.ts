import { place } from '../../../src/core/anchors/placement.ts'
import { RoomContents } from '../../../src/core/change/contents.ts'
import { SourceText } from '../../../src/core/change/source-text.ts'
import { canonicalBytes, hashBytes } from '../../../src/core/hash.ts'

type Files = Record<string, string>

/** Two revisions that each add these files, in memory. Nothing is read until a mark is placed. */
export async function twoRevisions(before: Files, after: Files) {
  const blobs = new Map<string, Uint8Array>()
  const store = (bytes: Uint8Array) => {
    const id = hashBytes(bytes)
    blobs.set(id, bytes)
    return id
  }
  const fileOf = (path: string, content: string) => {
    const blob = store(Buffer.from(content))
    const { lineCount } = new SourceText(content)
    const text = { blob, encoding: 'utf-8', bom: false, lineCount }
    const sides = { old: null, new: { mode: '100644', blob, size: content.length, text } }
    const changes = { added: lineCount, removed: 0, hunks: [[1, 0, 1, lineCount]] }
    return { path, oldPath: null, status: 'added', kind: 'text', ...sides, ...changes }
  }
  const [earlier, later] = [before, after].map((contents) => {
    const files = Object.keys(contents)
      .sort()
      .map((path) => fileOf(path, contents[path]))
    const about = { title: '', description: '', base: null, head: null, commits: [] }
    return store(canonicalBytes({ version: 1, kind: 'files', ...about, files }))
  })
  const contents = new RoomContents(async (id) => blobs.get(id))
  const scene = { revision: await contents.revision(later), known: new Set([earlier, later]), contents }

  return (path: string, lines: readonly [number, number], columns: readonly [number, number] = null) =>
    place({ scope: 'range', revision: earlier, path, side: 'new', lines, columns, quote: '' }, scene)
}
