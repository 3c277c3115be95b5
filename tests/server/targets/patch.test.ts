import { symlinkSync } from 'node:fs'
import { join } from 'node:path'
import iconv from 'iconv-lite'
import { afterEach, describe, expect, test, vi } from 'vitest'
import { createRepository, repositoryAt, temporaryDirectory } from '../../support/repository.ts'
import { capture, capturePatch, commitEntries, countsOf, numberedLines, refusal } from './capturing.ts'

afterEach(() => vi.unstubAllEnvs())

const nowhere = temporaryDirectory()
const BEFORE = numberedLines(30, { 4: '', 20: '-- Person' })
const AFTER = numberedLines(30, { 4: '', 5: 'five', 20: '++ b' })

describe('one change', () => {
  const repo = createRepository()
  repo.write('src/日本 語.sql', BEFORE)
  repo.write('gone.txt', 'no newline')
  repo.write('old name', numberedLines(8))
  repo.commit('First')
  repo.write('src/日本 語.sql', AFTER)
  repo.remove('gone.txt')
  repo.git('mv', 'old name', 'new name')
  repo.write('added.txt', 'one\ntwo\n')
  repo.commit('Second')
  const diff = (...options: string[]): string => String(repo.gitBytes('diff', ...options, 'HEAD~1', 'HEAD'))
  const crlf = (text: string): string => text.replaceAll('\n', '\r\n')

  test.each([
    ['from git format-patch', () => repo.gitBytes('format-patch', '--stdout', '-1')],
    ['from git show', () => repo.gitBytes('show', '--stat', '--patch')],
    ['with colour codes', () => repo.gitBytes('show', '--color=always')],
    ['without prefixes', () => diff('--no-prefix')],
    ['with other prefixes', () => diff('--src-prefix=i/', '--dst-prefix=work/')],
    ['with unquoted names', () => repo.gitBytes('-c', 'core.quotePath=false', 'show')],
    ['saved with CRLF', () => crlf(diff())],
    ['saved with CR alone', () => diff().replaceAll('\n', '\r')],
    [
      'padded with spaces by a terminal',
      () => diff().replace(/.*\n/g, (line) => `${line.slice(0, -1).padEnd(120)}\n`),
    ],
    ['saved with a byte order mark', () => `\ufeff${diff()}`],
    ['saved as UTF-16', () => Buffer.from(`\ufeff${crlf(diff())}`, 'utf16le')],
    [
      'below the text of a mail',
      () => `Hello,\n\n> @@ -1 +1 @@\n--- my notes\n+1 from me\n\n${diff()}\nRegards\n`,
    ],
    ['with blank context stripped', () => diff().replace(/^ $/gm, '')],
  ])('a patch %s is the same as the clean one', async (_, patch) => {
    expect((await capturePatch(nowhere, patch())).files).toEqual((await capturePatch(nowhere, diff())).files)
    expect((await capturePatch(repo.dir, patch())).files).toEqual(
      (await capturePatch(repo.dir, diff())).files,
    )
  })

  test.each(['-U3', '-U0'])(
    'in its repository, a patch made with %s has the whole files',
    async (context) => {
      const [patch, commit] = [await capturePatch(repo.dir, diff(context)), await capture(repo.dir, 'HEAD')]
      expect(patch.paths).toEqual(commit.paths)
      for (const path of ['src/日本 語.sql', 'gone.txt', 'added.txt'])
        expect(patch.file(path)).toEqual(commit.file(path))
      expect(patch.text('new name')).toBe(numberedLines(8))
    },
  )

  test('without its repository, or git, a patch has the lines that it shows, at their own numbers', async () => {
    const patch = diff('-U1')
    vi.stubEnv('PATH', nowhere)
    const revision = await capturePatch(nowhere, patch)
    const spans = [
      [4, 3],
      [19, 3],
    ]
    expect(revision.file('src/日本 語.sql').new).toMatchObject({
      blob: null,
      size: null,
      text: { spans, lineCount: 21 },
    })
    expect(revision.text('src/日本 語.sql')).toBe('\nfive\nline 6\nline 19\n++ b\nline 21\n')
    expect(String(revision.bytes('gone.txt', 'old'))).toBe('no newline')
    expect(revision.file('new name')).toMatchObject({ status: 'renamed', oldPath: 'old name', kind: 'text' })
    expect(revision.title).toBe('Patch to 4 files')
  })

  test('a patch file gives the same revision as standard input, and a folder is refused', async () => {
    const folder = repositoryAt(temporaryDirectory())
    folder.write('sub/fix.patch', diff())
    expect((await capture(folder.dir, '--diff=sub/fix.patch')).id).toBe(
      (await capturePatch(nowhere, diff())).id,
    )
    expect(await refusal(capture(folder.dir, '--diff=sub'))).toContain('sub is a folder')
  })
})

describe('finding the whole file', () => {
  const PATCH =
    '--- a/file\n+++ b/file\n@@ -4,3 +4,3 @@\n \n-line 5\n+five\n line 6\n@@ -20 +20 @@\n--- Person\n+++ b\n'

  test.each([
    ['before', BEFORE],
    ['after', AFTER],
  ])('a file as it is %s the patch is found on disk, and at HEAD', async (_, content) => {
    const [folder, repo] = [repositoryAt(temporaryDirectory()), createRepository()]
    for (const each of [folder, repo]) each.write('file', content)
    repo.commit('First')
    repo.write('file', 'something else\n')
    for (const { dir } of [folder, repo]) {
      const revision = await capturePatch(dir, PATCH)
      expect([revision.text('file', 'old'), revision.text('file')]).toEqual([BEFORE, AFTER])
    }
  })

  test('a file that does not fit is not used', async () => {
    const folder = repositoryAt(temporaryDirectory())
    folder.write('file', `inserted\n${BEFORE}`)
    expect((await capturePatch(folder.dir, PATCH)).file('file').new?.blob).toBeNull()
  })

  test('lines that are already appended are not appended twice, and no context proves nothing', async () => {
    const folder = repositoryAt(temporaryDirectory())
    folder.write('file', 'a\nb\n')
    expect((await capturePatch(folder.dir, '--- file\n+++ file\n@@ -1 +1,2 @@\n a\n+b\n')).text('file')).toBe(
      'a\nb\n',
    )
    expect((await capturePatch(folder.dir, '--- file\n+++ file\n@@ -1,0 +2 @@\n+c\n')).text('file')).toBe(
      'c\n',
    )
  })

  test("a patch that has lost a file's CRs gets them back", async () => {
    const repo = createRepository()
    for (const word of ['old', 'new']) {
      repo.write('crlf', `a\r\n${word}\r\nb\r\n`)
      repo.write('mixed', `a\r\n${word}\nb\r\n`)
      repo.commit(word)
    }
    const patch = String(repo.gitBytes('show')).replace(/\r?\n/g, '\r\n')
    expect((await capturePatch(repo.dir, patch)).files).toEqual((await capture(repo.dir, 'HEAD')).files)
    const folder = repositoryAt(temporaryDirectory())
    folder.write('crlf', 'a\r\nold\r\nb\r\n')
    expect((await capturePatch(folder.dir, patch)).text('crlf')).toBe('a\r\nnew\r\nb\r\n')
  })

  test('nothing outside the root is read, by a path or through a symlink', async () => {
    const parent = repositoryAt(temporaryDirectory())
    parent.write('file', BEFORE)
    parent.write('root/other', '')
    const root = join(parent.dir, 'root')
    symlinkSync(parent.dir, join(root, 'up'))
    symlinkSync(join(parent.dir, 'file'), join(root, 'file'))
    for (const path of ['file', 'up/file']) {
      const { files } = await capturePatch(root, PATCH.replaceAll('/file', `/${path}`))
      expect(files).toMatchObject([{ path, new: { blob: null } }])
    }
    for (const path of ['../file', '..\\file', '.git/config']) {
      expect(await refusal(capturePatch(root, PATCH.replaceAll('/file', `/${path}`)))).toContain(
        `names ${path}`,
      )
    }
  })
})

test('a series is one change a file, whether mailed or logged in either order', async () => {
  const repo = createRepository()
  repo.write('a', numberedLines(40))
  repo.write('undone', 'same\n')
  repo.commit('First')
  repo.write('a', `top\n${numberedLines(40, { 20: 'draft' })}`)
  repo.write('undone', 'for a while\n')
  repo.write('passing', 'soon gone\n')
  repo.commit('Start')
  repo.git('mv', 'a', 'b')
  repo.commit('Rename')
  repo.write('b', `top\n${numberedLines(40, { 20: 'final', 40: 'end' })}`)
  repo.write('undone', 'same\n')
  repo.remove('passing')
  repo.commit('Finish')
  const range = await capture(repo.dir, 'HEAD~3..HEAD')
  for (const command of [
    ['format-patch', '--stdout', '--cover-letter'],
    ['log', '-p'],
    ['log', '-p', '--reverse'],
  ]) {
    const patch = repo.gitBytes(...command, 'HEAD~3..HEAD')
    expect(await capturePatch(repo.dir, patch)).toMatchObject({ files: range.files, commits: range.commits })
    const alone = await capturePatch(nowhere, patch)
    expect(countsOf(alone)).toEqual(countsOf(range))
    expect(alone.file('b').hunks).toEqual(range.file('b').hunks)
  }
})

test('modes, empty files, symlinks, submodules and changes of type need no repository', async () => {
  const repo = createRepository()
  commitEntries(repo, {
    'run me': ['100644', 'echo\n'],
    link: ['120000', 'here'],
    module: ['160000', '1'.repeat(40)],
    type: ['100644', 'file\n'],
  })
  commitEntries(repo, {
    'run me': ['100755', 'echo\n'],
    'say "hi"\t': ['100644', ''],
    link: ['120000', 'there'],
    module: ['160000', '2'.repeat(40)],
    type: ['120000', 'link'],
  })
  const [patch, commit] = [
    await capturePatch(nowhere, repo.gitBytes('show')),
    await capture(repo.dir, 'HEAD'),
  ]
  for (const path of ['say "hi"\t', 'link', 'module', 'type'])
    expect(patch.file(path)).toEqual(commit.file(path))
  expect(patch.file('run me')).toMatchObject({ old: { mode: '100644' }, new: { mode: '100755' }, added: 0 })
})

test('binary and UTF-16 files have contents only where their ids are found, and legacy text is decoded', async () => {
  const repo = createRepository()
  const writeAll = (word: string): void => {
    repo.write('image', `\0${word}`)
    repo.write('wide', Buffer.from(`\ufeffsame\n${word}\n`, 'utf16le'))
    repo.write('sjis', iconv.encode(`こんにちは\n${word}\n`, 'shift_jis'))
    repo.write('latin', iconv.encode(`café\n${word}\n`, 'latin1'))
  }
  writeAll('old')
  repo.commit('First')
  writeAll('new')
  for (const options of [[], ['--binary'], ['--text']]) {
    const patch = repo.gitBytes('diff', ...options)
    expect((await capturePatch(repo.dir, patch)).files).toEqual((await capture(repo.dir)).files)
    const alone = await capturePatch(nowhere, patch)
    for (const path of ['image', 'wide'])
      expect(alone.file(path)).toMatchObject({ kind: 'binary', new: { blob: null } })
    expect([alone.text('sjis'), alone.text('latin')]).toEqual(['こんにちは\nnew\n', 'café\nnew\n'])
  }
})

test('what a patch mentions without showing is named in the description', async () => {
  const patch = 'Only in new: extra.c\n--- old/a.c\n+++ new/a.c\n@@ -1 +1 @@\n-a\n+b\n'
  expect(await capturePatch(nowhere, patch)).toMatchObject({
    title: 'Patch to a.c',
    description: 'The patch mentions these without showing them:\n\n- Only in new: extra.c',
  })
})

test('a patch that is cut off, is empty or changes nothing is refused', async () => {
  const patch = '--- a/a.c\n+++ b/a.c\n@@ -1,2 +1,2 @@\n-a\n+b\n'
  expect(await refusal(capturePatch(nowhere, patch))).toContain('The patch is cut off in a.c.')
  expect(await refusal(capturePatch(nowhere, ''))).toContain('The patch is empty')
  expect(await refusal(capturePatch(nowhere, '--- a\n+++ a\n@@ -1 +1 @@\n same\n'))).toContain(
    'no changes in the patch',
  )
})

test('a diff that stops between two hunks is named as partial, wherever one of its sides is found', async () => {
  const [repo, folder] = [createRepository(), repositoryAt(temporaryDirectory())]
  repo.write('a.sql', BEFORE)
  repo.commit('First')
  for (const each of [repo, folder]) each.write('a.sql', AFTER)
  const patch = String(repo.gitBytes('diff'))
  for (const { dir } of [repo, folder]) {
    expect((await capturePatch(dir, patch)).description).toBe('')
    const cut = await capturePatch(dir, patch.slice(0, patch.lastIndexOf('\n@@') + 1))
    expect(cut.description).toMatch(/may be cut off.*\n\n- a\.sql$/)
  }
})

test('a commit that stops before a file of its diffstat is refused', async () => {
  const repo = createRepository()
  for (const name of ['first', 'second']) repo.write(name, `${name}\n`)
  repo.commit('Both')
  const patch = String(repo.gitBytes('show', '--stat', '--patch'))
  const cut = patch.slice(0, patch.lastIndexOf('diff --git'))
  expect(await refusal(capturePatch(nowhere, cut))).toContain('cut off before second')
})
