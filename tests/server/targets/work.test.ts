import { join } from 'node:path'
import { pathToFileURL } from 'node:url'
import { expect, test } from 'vitest'
import {
  cloneRepository,
  createRepository,
  type Repository,
  repositoryAt,
  temporaryDirectory,
} from '../../support/repository.ts'
import { capture, refusal } from './capturing.ts'

/** Commits one new file for each name. */
function add(repo: Repository, ...names: string[]): Repository {
  for (const name of names) {
    repo.write(name, `${name}\n`)
    repo.commit(`Add ${name}`)
  }
  return repo
}

test("a branch's work is its commits and its uncommitted files, and not what main gained meanwhile", async () => {
  const repo = add(createRepository(), 'base')
  repo.git('branch', 'topic')
  add(repo, 'later')
  repo.git('switch', 'topic')
  add(repo, 'one', 'two').write('three', 'three\n')
  const work = await capture(repo.dir)
  expect(work).toMatchObject({
    title: 'Work on topic',
    paths: ['one', 'three', 'two'],
    base: { label: 'main' },
  })
  expect(work.commits.map(({ subject }) => subject)).toEqual(['Add one', 'Add two'])
})

test('with no work in progress, the last commit is shown', async () => {
  const repo = add(createRepository(), 'first', 'last')
  expect((await capture(repo.dir)).id).toBe((await capture(repo.dir, 'HEAD')).id)
})

test('on the default branch, unpushed commits are the work', async () => {
  const clone = add(cloneRepository(add(createRepository(), 'base').dir), 'one', 'two')
  expect(await capture(clone.dir)).toMatchObject({
    paths: ['one', 'two'],
    base: { label: 'origin/main' },
    head: { label: 'main', uncommitted: false },
  })
})

test("neither a stale local main nor its unpushed commits pass for a branch's work", async () => {
  const origin = add(createRepository(), 'base')
  const clone = cloneRepository(origin.dir)
  add(origin, 'theirs')
  clone.git('fetch')
  clone.git('switch', '--create', 'from-remote', 'origin/main')
  expect((await capture(add(clone, 'a', 'b').dir)).paths).toEqual(['a', 'b'])
  clone.git('switch', 'main')
  add(clone, 'unpushed').git('switch', '--create', 'from-local')
  expect((await capture(add(clone, 'c', 'd').dir)).paths).toEqual(['c', 'd'])
})

test("the remote's default branch wins over a branch called main, whatever the remote's name", async () => {
  const origin = add(createRepository(), 'released')
  origin.git('switch', '--create', 'develop')
  const clone = cloneRepository(add(origin, 'developed').dir, '--origin=company')
  clone.git('branch', 'main', 'company/main')
  clone.git('switch', '--create', 'topic')
  expect(await capture(add(clone, 'a', 'b').dir)).toMatchObject({
    paths: ['a', 'b'],
    base: { label: 'develop' },
  })
})

test.each(['master', 'trunk', 'configured'])('a default branch called %s is found', async (name) => {
  const repo = add(createRepository(`--initial-branch=${name}`), 'base')
  repo.git('config', 'init.defaultBranch', 'configured')
  repo.git('switch', '--create', 'topic')
  expect((await capture(add(repo, 'a', 'b').dir)).paths).toEqual(['a', 'b'])
})

test('without a default branch, or history in common with it, only uncommitted work counts', async () => {
  const repo = add(createRepository('--initial-branch=unusual'), 'a', 'b')
  repo.write('draft', 'draft\n')
  expect((await capture(repo.dir)).paths).toEqual(['draft'])
  repo.git('branch', 'main', repo.git('commit-tree', '-m', 'Unrelated', 'HEAD^{tree}'))
  expect((await capture(repo.dir)).paths).toEqual(['draft'])
})

test('a linked worktree on a detached HEAD has work of its own', async () => {
  const repo = add(createRepository(), 'base')
  const linked = repositoryAt(join(temporaryDirectory(), 'linked'))
  repo.git('worktree', 'add', '--detach', linked.dir)
  repo.write('elsewhere', 'elsewhere\n')
  add(linked, 'committed').write('sub/draft', 'draft\n')
  expect((await capture(join(linked.dir, 'sub'))).paths).toEqual(['committed', 'sub/draft'])
})

test('a shallow clone shows its work, and says when the last commit lacks its parent', async () => {
  const clone = cloneRepository(pathToFileURL(add(createRepository(), 'a', 'b').dir).href, '--depth=1')
  expect(await capture(clone.dir)).toMatchObject({
    paths: ['a', 'b'],
    description: expect.stringMatching(/^This clone is shallow/),
  })
  clone.write('draft', 'draft\n')
  expect((await capture(clone.dir)).paths).toEqual(['draft'])
})

test.each(['sha1', 'sha256'])(
  'a %s repository is reviewed before, at and after its first commit',
  async (format) => {
    const repo = createRepository(`--object-format=${format}`)
    expect(await refusal(capture(repo.dir))).toContain('no commits and no files yet')
    expect(await refusal(capture(repo.dir, '--staged'))).toContain('Nothing is staged')
    repo.write('a', 'one\n')
    expect(await capture(repo.dir)).toMatchObject({ paths: ['a'], base: null, head: { uncommitted: true } })
    repo.git('add', 'a')
    expect((await capture(repo.dir, '--staged')).paths).toEqual(['a'])
    repo.commit('First')
    expect(await capture(repo.dir)).toMatchObject({ paths: ['a'], base: null, description: '' })
    repo.write('a', 'one\ntwo\n')
    expect((await capture(repo.dir)).file('a').hunks).toEqual([[2, 0, 2, 1]])
  },
)

test('no work and an empty last commit is an error, not an empty room', async () => {
  const repo = add(createRepository(), 'a')
  repo.commit('Nothing')
  expect(await refusal(capture(repo.dir))).toContain('the last commit changes nothing')
})
