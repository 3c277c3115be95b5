import { join } from 'node:path'
import { afterEach, expect, test, vi } from 'vitest'
import { createRepository, type Repository, temporaryDirectory } from '../../support/repository.ts'
import {
  capture,
  capturePatch,
  captureTarget,
  commitEntries,
  countsOf,
  numberedLines,
  numstat,
  refusal,
} from './capturing.ts'

afterEach(() => vi.unstubAllEnvs())

function forkedRepository(): Repository {
  const repo = createRepository()
  repo.commit('Base')
  repo.git('switch', '--create', 'topic')
  repo.write('topic.txt', 'topic\n')
  repo.commit('Add a topic\n\nBecause it was missing.')
  repo.git('switch', 'main')
  repo.write('main.txt', 'main\n')
  repo.commit('Move on')
  return repo
}

test('a commit carries its message, and is the same revision by any of its names', async () => {
  const repo = forkedRepository()
  const id = repo.git('rev-parse', 'topic')
  repo.git('tag', '--annotate', '--message=Tagged', 'v1', 'topic')
  const revision = await capture(repo.dir, 'v1')
  expect(revision).toMatchObject({
    title: 'Add a topic',
    description: 'Because it was missing.',
    commits: [{ id, author: 'Ada Lovelace' }],
    head: { commit: id, uncommitted: false },
  })
  expect((await capture(repo.dir, id.slice(0, 8))).id).toBe(revision.id)
  expect(repo.git('for-each-ref', '--format=%(objectname)', 'refs/stet').split('\n')).toEqual(
    [id, revision.base?.commit].sort(),
  )
})

test('a merge is compared with its first parent', async () => {
  const repo = forkedRepository()
  repo.git('merge', '--no-edit', 'topic')
  expect((await capture(repo.dir, 'HEAD')).paths).toEqual(['topic.txt'])
})

test('two dots compare the ends, and three start from where they forked', async () => {
  const repo = forkedRepository()
  expect((await capture(repo.dir, 'main..topic')).paths).toEqual(['main.txt', 'topic.txt'])
  expect((await capture(repo.dir, 'main...topic')).paths).toEqual(['topic.txt'])
})

test('an empty range, unrelated histories, a ref that has gone and a lost object are each explained', async () => {
  const repo = forkedRepository()
  expect(await refusal(capture(repo.dir, 'main..main'))).toContain('There are no changes in main..main.')
  repo.git('branch', 'alone', repo.git('commit-tree', '-m', 'Alone', 'HEAD^{tree}'))
  expect(await refusal(capture(repo.dir, 'alone...topic'))).toContain('have no commit in common')
  expect(await refusal(captureTarget(repo.dir, { kind: 'commit', ref: 'gone' }))).toContain(
    '"gone" is not a commit',
  )
  repo.remove(`.git/objects/${repo.git('rev-parse', 'HEAD:main.txt').replace(/^../, '$&/')}`)
  expect(await refusal(capture(repo.dir, 'HEAD'))).toContain('git fsck')
})

test('hunks have no context, and start at the first line at or after them', async () => {
  const repo = createRepository()
  repo.write('a', numberedLines(10))
  repo.commit('First')
  repo.write('a', `top\n${numberedLines(10, { 5: 'five', 7: 'seven' }).replace('line 3\n', '')}end\n`)
  repo.commit('Second')
  expect((await capture(repo.dir, 'HEAD')).file('a').hunks).toEqual([
    [1, 0, 1, 1],
    [3, 1, 4, 0],
    [5, 1, 5, 1],
    [7, 1, 7, 1],
    [11, 0, 11, 1],
  ])
})

test('lines that look like headers are content', async () => {
  const repo = createRepository()
  repo.write('a.sql', '-- Person\ndiff --git a/x b/x\nindex 12..34\nselect 1\n')
  repo.commit('First')
  repo.write('a.sql', '++ b\ndiff --git a/x b/x\nindex 12..34\n@@ -1 +1 @@\n')
  repo.commit('Second')
  expect((await capture(repo.dir, 'HEAD')).file('a.sql').hunks).toEqual([
    [1, 1, 1, 1],
    [4, 1, 4, 1],
  ])
})

test.each(['true', 'false'])(
  'unusual paths keep their real names with core.quotePath=%s',
  async (quotePath) => {
    const names = [
      'two words',
      'say "hi"',
      'tab\there',
      'line\nbreak',
      '日本語.txt',
      '🎉.md',
      '-dash',
      'back\\slash',
    ]
    const repo = createRepository()
    repo.git('config', 'core.quotePath', quotePath)
    for (const version of ['old', 'new']) {
      commitEntries(
        repo,
        Object.fromEntries(names.map((name, index) => [name, ['100644', `${version} ${index}\n`]])),
      )
    }
    const revision = await capture(repo.dir, 'HEAD')
    expect(countsOf(revision)).toEqual(Object.fromEntries(names.map((name) => [name, '1 1'])))
    expect((await capturePatch(temporaryDirectory(), repo.gitBytes('show'))).paths).toEqual(revision.paths)
  },
)

test("nothing in the user's git config or environment changes the revision", async () => {
  const repo = createRepository()
  const utf16 = (text: string): Buffer => Buffer.from(`\ufeff${text}`, 'utf16le')
  for (const [version, word] of ['old', 'new'].entries()) {
    repo.write('sub/a.txt', `${word}\n\n${word}\n\nsame\n${word}\n`)
    repo.write('wide.txt', utf16(`${word}\n\n${word}\n`))
    if (version > 0) for (const name of ['x', 'y']) repo.remove(`${name}0`)
    for (const name of ['x', 'y'])
      repo.write(name + version, numberedLines(20, { 1: name.repeat(40), 9: word }))
    repo.commit(`Café ${version}`)
  }
  const plain = await capture(repo.dir, 'HEAD')
  const home = temporaryDirectory()
  repo.write('.git/attributes', '*.txt diff=upper\nx* binary\n')
  const settings = Object.entries({
    'diff.noprefix': 'true',
    'diff.mnemonicPrefix': 'true',
    'diff.suppressBlankEmpty': 'true',
    'diff.relative': 'true',
    'diff.context': '9',
    'diff.algorithm': 'patience',
    'diff.renames': 'false',
    'diff.renameLimit': '1',
    'diff.external': 'false',
    'diff.upper.textconv': 'tr a-z A-Z <',
    'color.ui': 'always',
    'core.abbrev': '5',
    'core.bigFileThreshold': '1',
    'core.attributesFile': join(repo.dir, '.git/attributes'),
    'i18n.logOutputEncoding': 'ISO-8859-1',
    'log.showSignature': 'true',
  })
  for (const [key, value] of settings) repo.git('config', '--file', join(home, '.gitconfig'), key, value)
  vi.stubEnv('HOME', home)
  vi.stubEnv('GIT_DIFF_OPTS', '--unified=0')
  vi.stubEnv('GIT_EXTERNAL_DIFF', 'false')
  expect((await capture(join(repo.dir, 'sub'), 'HEAD')).id).toBe(plain.id)
  expect(countsOf(plain)).toEqual(numstat(repo, 'HEAD~1', 'HEAD'))
})

test('every kind of entry is listed and labelled, with the counts that git gives', async () => {
  const repo = createRepository()
  commitEntries(repo, {
    'before.txt': ['100644', numberedLines(9)],
    'before.bin': ['100644', '\0moved'],
    'run.sh': ['100644', 'echo\n'],
    image: ['100644', '\0old'],
    link: ['120000', 'here'],
    module: ['160000', '1'.repeat(40)],
    'to-folder': ['120000', 'somewhere'],
    'to-link': ['100644', 'one\ntwo\n'],
  })
  commitEntries(repo, {
    'before.txt': null,
    'before.bin': null,
    'to-folder': null,
    'after.txt': ['100644', numberedLines(9)],
    'after.bin': ['100644', '\0moved'],
    'run.sh': ['100755', 'echo\n'],
    empty: ['100644', ''],
    image: ['100644', '\0new'],
    link: ['120000', 'there'],
    module: ['160000', '2'.repeat(40)],
    'to-folder/file': ['100644', 'inside\n'],
    'to-link': ['120000', 'target'],
  })
  const revision = await capture(repo.dir, 'HEAD')
  expect(
    revision.files.map(({ path, status, kind, hunks }) => `${path} ${status} ${kind} ${hunks.length}`),
  ).toEqual([
    'after.bin renamed binary 0',
    'after.txt renamed text 0',
    'empty added text 0',
    'image modified binary 0',
    'link modified symlink 1',
    'module modified submodule 1',
    'run.sh modified text 0',
    'to-folder deleted symlink 1',
    'to-folder/file added text 1',
    'to-link modified symlink 1',
  ])
  expect(countsOf(revision)).toEqual(numstat(repo, 'HEAD~1', 'HEAD'))
  expect(revision.file('after.txt').oldPath).toBe('before.txt')
  expect(revision.file('run.sh')).toMatchObject({ old: { mode: '100644' }, new: { mode: '100755' } })
  expect(revision.text('module')).toBe(`Subproject commit ${'2'.repeat(40)}\n`)
  expect(String(revision.bytes('image', 'old'))).toBe('\0old')
})

test("a project's own -diff attribute makes a file binary, and not its twins", async () => {
  const repo = createRepository()
  repo.write('.gitattributes', '*.lock -diff\n')
  for (const version of ['old\n', 'new\n']) {
    for (const name of ['a.lock', 'b.txt', 'c.lock', 'd.txt']) repo.write(name, version)
    repo.commit(version)
  }
  const { files } = await capture(repo.dir, 'HEAD')
  expect(files.map(({ kind, hunks }) => `${kind} ${hunks.length}`)).toEqual([
    'binary 0',
    'text 1',
    'binary 0',
    'text 1',
  ])
})
