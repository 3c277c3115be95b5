import {
  chmodSync,
  copyFileSync,
  readdirSync,
  readFileSync,
  statSync,
  symlinkSync,
  truncateSync,
  utimesSync,
} from 'node:fs'
import { join } from 'node:path'
import { afterEach, expect, test, vi } from 'vitest'
import { LIMITS } from '../../../src/core/limits.ts'
import {
  createRepository,
  type Repository,
  repositoryAt,
  temporaryDirectory,
} from '../../support/repository.ts'
import { capture, refusal } from '../targets/capturing.ts'

afterEach(() => vi.unstubAllEnvs())

function repositoryWithWork(): Repository {
  const repo = createRepository()
  for (const name of ['edited', 'staged', 'deleted']) repo.write(name, `${name}\n`)
  repo.commit('First')
  repo.write('edited', 'for the stash\n')
  repo.git('stash')
  repo.write('staged', 'in the index\n')
  repo.git('add', 'staged')
  repo.write('staged', 'in the work tree\n')
  repo.write('edited', 'changed\n')
  repo.remove('deleted')
  repo.write('new/untracked', 'new\n')
  return repo
}

function filesOf(dir: string): Record<string, string> {
  const paths = readdirSync(dir, { recursive: true, encoding: 'utf8' }).filter(
    (path) => !/^\.git.(objects|refs.stet)/.test(path) && statSync(join(dir, path)).isFile(),
  )
  return Object.fromEntries(paths.map((path) => [path, readFileSync(join(dir, path), 'latin1')]))
}

test('nothing changes but objects and pins, and no hook runs', async () => {
  const repo = repositoryWithWork()
  repo.git('config', 'core.splitIndex', 'true')
  repo.git('config', 'core.logAllRefUpdates', 'always')
  repo.git('update-index', '--split-index')
  repo.write('.git/hooks/reference-transaction', '#!/bin/sh\necho ran > hook-ran\n')
  chmodSync(join(repo.dir, '.git/hooks/reference-transaction'), 0o755)
  const before = filesOf(repo.dir)
  expect((await capture(repo.dir)).paths).toEqual(['deleted', 'edited', 'new/untracked', 'staged'])
  expect((await capture(repo.dir, '--staged')).text('staged')).toBe('in the index\n')
  expect(filesOf(repo.dir)).toEqual(before)
})

test('the snapshot is a child of HEAD, and outlasts garbage collection', async () => {
  const repo = repositoryWithWork()
  const { head } = await capture(repo.dir)
  repo.git('gc', '--quiet', '--prune=now')
  expect(head).toMatchObject({ label: 'working tree', uncommitted: true })
  expect(repo.git('rev-parse', `${head?.commit}^`)).toBe(repo.git('rev-parse', 'HEAD'))
  expect(repo.git('show', `${head?.commit}:staged`)).toBe('in the work tree')
})

test('the same work has the same id in another folder, for another user, in another time zone', async () => {
  const first = await capture(repositoryWithWork().dir)
  const other = repositoryWithWork()
  other.git('config', 'user.name', 'Grace Hopper')
  other.git('config', 'commit.gpgSign', 'true')
  other.git('config', 'i18n.commitEncoding', 'ISO-8859-1')
  other.git('config', 'status.showUntrackedFiles', 'no')
  vi.stubEnv('TZ', 'Asia/Tokyo')
  vi.stubEnv('GIT_AUTHOR_DATE', '2030-05-05T05:05:05Z')
  expect((await capture(join(other.dir, 'new'))).id).toBe(first.id)
})

test('several captures at once agree, even while the index is locked', async () => {
  const repo = repositoryWithWork()
  repo.write('.git/index.lock', '')
  const captures = await Promise.all([1, 2, 3, 4].map(() => capture(repo.dir)))
  expect(new Set(captures.map(({ id }) => id)).size).toBe(1)
})

test('an edit of the same size, in the instant that the index was written, is seen', async () => {
  const repo = createRepository()
  repo.git('config', 'core.trustCtime', 'false')
  const backdate = (path: string): void => utimesSync(join(repo.dir, path), 1e9, 1e9)
  repo.write('a', 'old\n')
  backdate('a')
  repo.commit('First')
  repo.write('a', 'new\n')
  backdate('a')
  backdate('.git/index')
  expect((await capture(repo.dir)).text('a')).toBe('new\n')
})

test('ignored files, the state in .review and untracked repositories stay out', async () => {
  const repo = createRepository()
  repo.write('.gitignore', '*.log\n')
  repo.commit('First')
  repo.write('debug.log', 'noise\n')
  repo.write('.review/.gitignore', '*\n')
  repo.write('.review/state.json', '{}')
  for (const name of ['unborn', 'born']) {
    repo.write(`${name}/inner`, 'inner\n')
    repo.git('init', '--quiet', name)
  }
  repositoryAt(join(repo.dir, 'born')).commit('Inner')
  repo.write('kept', 'kept\n')
  expect((await capture(repo.dir)).paths).toEqual(['kept'])
})

test('a file that became a folder, a folder that became a symlink, and an intent to add are all followed', async () => {
  const repo = createRepository()
  repo.write('was-file', 'file\n')
  repo.write('was-folder/inner', 'inner\n')
  repo.commit('First')
  repo.remove('was-file')
  repo.write('was-file/inner', 'other\n')
  repo.remove('was-folder')
  symlinkSync('was-file', join(repo.dir, 'was-folder'))
  repo.write('-intended', 'soon\n')
  repo.git('add', '--intent-to-add', '--', '-intended')
  const { files } = await capture(repo.dir)
  expect(files.map(({ path, status, kind }) => `${path} ${status} ${kind}`)).toEqual([
    '-intended added text',
    'was-file deleted text',
    'was-file/inner added text',
    'was-folder added symlink',
    'was-folder/inner deleted text',
  ])
})

test('files outside a sparse checkout do not count as deleted', async () => {
  const repo = createRepository()
  repo.write('here/a', 'a\n')
  repo.write('away/b', 'b\n')
  repo.commit('First')
  repo.git('sparse-checkout', 'set', 'here')
  repo.write('here/a', 'edited\n')
  expect((await capture(repo.dir)).paths).toEqual(['here/a'])
})

test('during a conflict the work shows its markers, and --staged says to resolve them', async () => {
  const repo = createRepository()
  const commitBoth = (text: string): void => {
    repo.write('both', text)
    repo.write('dropped', text)
    repo.commit(text)
  }
  commitBoth('base\n')
  repo.git('switch', '--create', 'topic')
  repo.write('both', 'theirs\n')
  repo.remove('dropped')
  repo.commit('Theirs')
  repo.git('switch', 'main')
  commitBoth('ours\n')
  expect(() => repo.git('merge', 'topic')).toThrow()
  const work = await capture(repo.dir)
  expect(work.paths).toEqual(['both'])
  expect(work.text('both')).toContain('<<<<<<<')
  expect(await refusal(capture(repo.dir, '--staged'))).toContain('conflicts that are not resolved')
})

test("in a commit hook, --staged reads the index being committed, but not another repository's", async () => {
  const repo = repositoryWithWork()
  const [index, pending] = [join(repo.dir, '.git/index'), join(repo.dir, '.git/index.lock')]
  copyFileSync(index, `${index}.saved`)
  repo.git('add', '--update')
  copyFileSync(index, pending)
  copyFileSync(`${index}.saved`, index)
  const other = repositoryWithWork()
  vi.stubEnv('GIT_DIR', '.git')
  vi.stubEnv('GIT_INDEX_FILE', pending)
  expect((await capture(repo.dir, '--staged')).paths).toEqual(['deleted', 'edited', 'staged'])
  expect((await capture(other.dir, '--staged')).paths).toEqual(['staged'])
})

test('an untracked file over the limit is listed by name, and never stored', async () => {
  const repo = repositoryWithWork()
  repo.write('disk.img', '')
  truncateSync(join(repo.dir, 'disk.img'), LIMITS.bytesPerFile + 1)
  const work = await capture(repo.dir)
  expect(work.file('disk.img')).toMatchObject({
    kind: 'oversized',
    new: { blob: null, size: LIMITS.bytesPerFile + 1 },
  })
  expect(repo.git('ls-tree', '--name-only', work.head?.commit ?? '')).not.toContain('disk.img')
})

test('a temporary folder that cannot be written is explained', async () => {
  const repo = repositoryWithWork()
  const missing = join(temporaryDirectory(), 'missing')
  for (const name of ['TMPDIR', 'TEMP']) vi.stubEnv(name, missing)
  expect(await refusal(capture(repo.dir))).toContain('could not write a temporary file')
})
