import { createHash } from 'node:crypto'
import { expect } from 'vitest'
import { findWorkspace } from '../../../server/git/workspace.ts'
import { captureRevision } from '../../../server/targets/capture.ts'
import { parseTarget, Target } from '../../../server/targets/target.ts'
import {
  type FileChange,
  fileAt,
  Manifest,
  type Revision,
  type Side,
} from '../../../src/core/change/revision.ts'
import { SourceText } from '../../../src/core/change/source-text.ts'
import { messageOf, StetError } from '../../../src/core/errors.ts'
import { canonicalBytes } from '../../../src/core/hash.ts'
import type { Repository } from '../../support/repository.ts'

export interface Captured extends Revision {
  readonly paths: string[]
  file(path: string): FileChange
  text(path: string, side?: Side): string | undefined
  bytes(path: string, side?: Side): Buffer | undefined
}

/** Reads arguments as they are typed after `stet`, and passes the target through JSON as a room does. */
export async function targetOf(dir: string, ...args: string[]): Promise<Target> {
  const dashes = args.includes('--') ? args.indexOf('--') : args.length
  const diff = args.find((arg) => arg.startsWith('--diff='))?.slice('--diff='.length)
  const target = await parseTarget(await findWorkspace(dir), {
    words: args.slice(0, dashes).filter((arg) => arg !== '--staged' && !arg.startsWith('--diff=')),
    paths: args.slice(dashes + 1),
    staged: args.includes('--staged'),
    diff,
  })
  return Target.parse(JSON.parse(JSON.stringify(target)))
}

export async function capture(dir: string, ...args: string[]): Promise<Captured> {
  return captureTarget(dir, await targetOf(dir, ...args))
}

export function capturePatch(dir: string, patch: string | Uint8Array): Promise<Captured> {
  return captureTarget(dir, { kind: 'patch', file: null }, Buffer.from(patch))
}

/** Also checks what must hold for every revision. */
export async function captureTarget(dir: string, target: Target, stdin = Buffer.alloc(0)): Promise<Captured> {
  const { revision, blobs } = await captureRevision(await findWorkspace(dir), target, async () => stdin)
  const read = (hash: string | null | undefined): Buffer | undefined =>
    hash ? Buffer.from(blobs.get(hash) ?? expect.unreachable(`no blob ${hash}`)) : undefined
  const file = (path: string): FileChange => fileAt(revision, path) ?? expect.unreachable(`no file ${path}`)
  const captured: Captured = {
    ...revision,
    paths: revision.files.map(({ path }) => path),
    file,
    text: (path, side = 'new') => read(file(path)[side]?.text?.blob)?.toString(),
    bytes: (path, side = 'new') => read(file(path)[side]?.blob),
  }
  expect(read(revision.id)?.equals(canonicalBytes(Manifest.parse(revision)))).toBe(true)
  for (const [hash, bytes] of blobs) expect(createHash('sha256').update(bytes).digest('hex')).toBe(hash)
  expect(captured.paths).toEqual([...new Set(captured.paths)].sort())
  for (const path of captured.paths) expectHunksToExplain(captured, file(path))
  return captured
}

/** Outside the hunks, both sides must have the same lines. */
function expectHunksToExplain(captured: Captured, file: FileChange): void {
  const unchanged = (side: Side): string[] => {
    captured.bytes(file.path, side)
    const text = new SourceText(captured.text(file.path, side) ?? '', file[side]?.text?.spans)
    expect(text.lineCount).toBe(file[side]?.text?.lineCount ?? 0)
    const runs = file.hunks.map((hunk) => (side === 'old' ? hunk.slice(0, 2) : hunk.slice(2)))
    const changed = new Set(runs.flatMap(([first = 0, count = 0]) => range(first, count)))
    expect([...changed].filter((line) => !text.has([line, line]))).toEqual([])
    const lines = text.spans.flatMap(([first, count]) => range(first, count))
    return text.content.split(/(?<=\n)/).filter((line, index) => line && !changed.has(lines[index] ?? 0))
  }
  expect(unchanged('old')).toEqual(unchanged('new'))
}

function range(first: number, count: number): number[] {
  return Array.from({ length: count }, (_, index) => first + index)
}

/** The sentence and the next step that a person would see. */
export async function refusal(attempt: Promise<unknown>): Promise<string> {
  const error = await attempt.then(
    () => expect.unreachable('it was not refused'),
    (reason: unknown) => reason,
  )
  expect(error).toBeInstanceOf(StetError)
  expect(messageOf(error)).not.toMatch(/fatal:|error:|\n/)
  return messageOf(error)
}

/** `line 1` to `line <count>`, with some replaced. */
export function numberedLines(count: number, replaced: Record<number, string> = {}): string {
  return range(1, count)
    .map((line) => `${replaced[line] ?? `line ${line}`}\n`)
    .join('')
}

export function countsOf({ files }: Revision): Record<string, string> {
  return Object.fromEntries(files.map((file) => [file.path, `${file.added ?? '-'} ${file.removed ?? '-'}`]))
}

export function numstat(repo: Repository, ...args: string[]): Record<string, string> {
  const records = repo
    .git('diff', '-M', '--numstat', '-z', ...args)
    .matchAll(/(\S+)\t(\S+)\t(?:\0[^\0]+\0)?([^\0]+)\0/g)
  return Object.fromEntries([...records].map(([, added, removed, path]) => [path, `${added} ${removed}`]))
}

/** Makes a commit from the index alone, for what some file systems cannot hold. */
export function commitEntries(
  repo: Repository,
  entries: Record<string, [mode: string, content: string] | null>,
): void {
  for (const [path, entry] of Object.entries(entries)) {
    if (!entry) {
      repo.git('update-index', '--force-remove', '--', path)
      continue
    }
    const [mode, content] = entry
    repo.write('.git/content', content)
    const id = mode === '160000' ? content : repo.git('hash-object', '-w', '.git/content')
    repo.git('-c', 'core.protectNTFS=false', 'update-index', '--add', '--cacheinfo', `${mode},${id},${path}`)
  }
  repo.git('commit', '--quiet', '--message', 'Change entries')
}
