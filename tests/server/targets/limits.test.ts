import { execFileSync } from 'node:child_process'
import { truncateSync } from 'node:fs'
import { join } from 'node:path'
import { expect, test } from 'vitest'
import { LIMITS } from '../../../src/core/limits.ts'
import { createRepository, type Repository } from '../../support/repository.ts'
import { capture, refusal } from './capturing.ts'

/** Makes commits on main without touching the disk's files. Each is a list of paths that get new contents. */
function importCommits(repo: Repository, commits: string[][]): void {
  const data = (text: string): string => `data ${text.length}\n${text}\n`
  const input = commits.map((paths, index) => {
    const files = paths.map((path) => `M 100644 inline ${path}\n${data(`version ${index}\n`)}`)
    return `commit refs/heads/main\ncommitter A <a@example.com> 0 +0000\n${data(`Commit ${index}`)}${files.join('')}`
  })
  execFileSync('git', ['--git-dir', join(repo.dir, '.git'), 'fast-import', '--quiet'], {
    input: input.join(''),
  })
}

function manyPaths(count: number): string[] {
  return Array.from({ length: count }, (_, index) => `${index % 100}/${index}`)
}

function writeSparse(repo: Repository, path: string, size: number): void {
  repo.write(path, '')
  truncateSync(join(repo.dir, path), size)
}

test('ten thousand changed files are read', async () => {
  const repo = createRepository()
  importCommits(repo, [manyPaths(10_000), manyPaths(10_000)])
  expect((await capture(repo.dir, 'HEAD')).files).toHaveLength(10_000)
})

test('too many files are refused, and nothing is pinned', async () => {
  const repo = createRepository()
  importCommits(repo, [manyPaths(LIMITS.filesPerRevision + 1)])
  expect(await refusal(capture(repo.dir, 'HEAD'))).toContain('more than 20,000 files')
  expect(repo.git('for-each-ref', 'refs/stet')).toBe('')
})

test('too many bytes are refused before any is read or stored', async () => {
  const repo = createRepository()
  const count = LIMITS.bytesPerRevision / LIMITS.bytesPerFile + 1
  for (const path of manyPaths(count)) writeSparse(repo, path, LIMITS.bytesPerFile)
  expect(await refusal(capture(repo.dir))).toContain('more than 1024 MiB')
  expect(await refusal(capture(repo.dir, '.'))).toContain('more than 1024 MiB')
  expect(repo.git('count-objects')).toMatch(/^0 objects/)
})

test('a file that is too large is listed by name and size', async () => {
  const repo = createRepository()
  const size = LIMITS.bytesPerFile + 1
  writeSparse(repo, 'huge', size)
  repo.commit('First')
  for (const target of ['HEAD', 'huge']) {
    expect((await capture(repo.dir, target)).files).toMatchObject([
      { path: 'huge', kind: 'oversized', new: { blob: null, size, text: null } },
    ])
  }
})

test('of a long history the latest commits are listed, and the description says so', async () => {
  const repo = createRepository()
  importCommits(repo, Array(300).fill(['file']))
  const { commits, description } = await capture(repo.dir, 'HEAD~299..HEAD')
  expect(commits).toHaveLength(LIMITS.commitsPerRevision)
  expect(commits.at(-1)?.subject).toBe('Commit 299')
  expect(description).toBe('Only the latest 250 commits are listed.')
})
