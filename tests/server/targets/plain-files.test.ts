import { mkdirSync, symlinkSync } from 'node:fs'
import { basename, join } from 'node:path'
import { afterEach, expect, test, vi } from 'vitest'
import {
  createRepository,
  type Repository,
  repositoryAt,
  temporaryDirectory,
} from '../../support/repository.ts'
import { capture, captureTarget, refusal } from './capturing.ts'

afterEach(() => vi.unstubAllEnvs())

function folderWith(...paths: string[]): Pick<Repository, 'dir' | 'write'> {
  const folder = repositoryAt(temporaryDirectory())
  for (const path of paths) folder.write(path, `${path}\nlast`)
  return folder
}

test('files are read whole, with the same id in any folder, and without git', async () => {
  const folder = folderWith('essay.md')
  const revision = await capture(folder.dir, 'essay.md')
  expect(revision).toMatchObject({ kind: 'files', title: 'essay.md', base: null, head: null })
  expect(revision.file('essay.md')).toMatchObject({
    status: 'added',
    added: 2,
    removed: 0,
    hunks: [[1, 0, 1, 2]],
  })
  vi.stubEnv('PATH', temporaryDirectory())
  expect((await capture(folderWith('essay.md').dir, 'essay.md')).id).toBe(revision.id)
  expect((await capture(folder.dir, '.')).files).toEqual(revision.files)
})

test('outside a repository, a folder leaves out .git, .review and node_modules', async () => {
  const folder = folderWith(
    'a.md',
    'sub/日本語.md',
    'sub/.git/config',
    '.review/state',
    'node_modules/x/index.js',
  )
  folder.write('image.png', Buffer.from([0x89, 0, 1]))
  const revision = await capture(folder.dir, '.', 'a.md')
  expect(revision.paths).toEqual(['a.md', 'image.png', 'sub/日本語.md'])
  expect(revision.file('image.png')).toMatchObject({ kind: 'binary', added: null })
})

test('in a repository, a folder leaves out what git ignores, unless that is named', async () => {
  const repo = createRepository()
  repo.write('.gitignore', '*.log\nbuilt/\n')
  for (const path of ['docs/tracked.md', 'docs/deleted.md', 'docs/a.log', 'built/out.js'])
    repo.write(path, 'x\n')
  repo.commit('First')
  repo.remove('docs/deleted.md')
  repo.write('docs/new.md', 'new\n')
  expect((await capture(join(repo.dir, 'docs'), '.')).paths).toEqual(['docs/new.md', 'docs/tracked.md'])
  expect((await capture(repo.dir, 'docs/a.log', 'built')).paths).toEqual(['built/out.js', 'docs/a.log'])
})

test('a symlink in a folder is listed and not followed, even where git still tracks files behind it', async () => {
  const outside = folderWith('secret')
  const [repo, plain] = [createRepository(), folderWith()]
  repo.write('docs/secret', 'tracked\n')
  repo.commit('First')
  repo.remove('docs')
  for (const { dir } of [repo, plain]) symlinkSync(outside.dir, join(dir, 'docs'))
  for (const { dir } of [repo, plain]) {
    const { files } = await capture(dir, '.')
    expect(files.filter(({ kind }) => kind !== 'symlink')).toEqual([])
  }
  expect((await capture(plain.dir, '.')).text('docs')).toBe(outside.dir)
})

test('a path outside the root is given from the root, and one that leads back in has its usual name', async () => {
  const [repo, outside] = [createRepository(), folderWith('notes.md')]
  expect((await capture(repo.dir, outside.dir)).paths).toEqual([`../${basename(outside.dir)}/notes.md`])
  const parent = folderWith('beside.md', 'inner/here.md')
  expect((await capture(join(parent.dir, 'inner'), '..')).paths).toEqual(['../beside.md', 'here.md'])
})

test('an empty folder, and a file that has gone since, are refused by name', async () => {
  const { dir } = folderWith()
  mkdirSync(join(dir, 'empty'))
  expect(await refusal(capture(dir, 'empty'))).toContain('There are no files in empty.')
  expect(await refusal(captureTarget(dir, { kind: 'files', paths: ['gone.md'] }))).toContain(
    'no file or folder gone.md',
  )
})

test('a path that cannot be read is refused by name', async () => {
  const { dir } = folderWith()
  symlinkSync('loop', join(dir, 'loop'))
  expect(await refusal(captureTarget(dir, { kind: 'files', paths: ['loop'] }))).toContain(
    'could not read loop',
  )
})
