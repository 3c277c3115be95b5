import { expect, test } from 'vitest'
import { decodeName } from '../../../../src/core/change/patch/byte-string.ts'
import { readPatch } from '../../../../src/core/change/patch/read-patch.ts'
import { netChanges } from '../../../../src/core/change/patch/series.ts'
import { createRepository } from '../../../support/repository.ts'

const HUNK = '@@ -1 +1 @@\n-a\n+b\n'
const TIME = '2024-01-01 12:00:00.000000000 +0100'
const EPOCH = '1970-01-01 01:00:00.000000000 +0100'

function summary(patch: string): string[] {
  return netChanges(readPatch(patch)).map(({ status, path }) => `${status} ${path}`)
}

function section(path: string, hunks = HUNK): string {
  return `diff --git a/${path} b/${path}\n--- a/${path}\n+++ b/${path}\n${hunks}`
}

function moved(how: 'rename' | 'copy', from: string, to: string): string {
  return `diff --git a/${from} b/${to}\nsimilarity index 100%\n${how} from ${from}\n${how} to ${to}\n`
}

const added = (path: string): string => `--- /dev/null\n+++ b/${path}\n@@ -0,0 +1 @@\n+a\n`
const deleted = (path: string): string => `--- a/${path}\n+++ /dev/null\n@@ -1 +0,0 @@\n-a\n`

test.each([
  [`old/src/a.c\t${TIME}`, `new/src/a.c\t${TIME}`, 'src/a.c'],
  [`two words.c   ${TIME}`, `two words.c   ${TIME}`, 'two words.c'],
  [`"old/caf\\303\\251 \\"x\\""\t${TIME}`, `"new/caf\\303\\251 \\"x\\""\t${TIME}`, 'café "x"'],
  ['./src/a.c.orig', './src/a.c', 'src/a.c'],
  ['src/a.c', 'src/a.c.new', 'src/a.c'],
  ['a/one.c', 'b/two.c', 'two.c'],
  ['/tmp/one.c', '/tmp/two.c', 'two.c'],
  ['../before/a.c', '../after/a.c', 'a.c'],
  ['a.c', '-', 'a.c'],
  ['a.c\t(revision 4)', 'a.c\t(working copy)', 'a.c'],
  [`a.c\t${EPOCH}`, `a.c\t${EPOCH}`, 'a.c'],
])('diff -u of %j and %j is about %s', (before, after, path) => {
  expect(summary(`--- ${before}\n+++ ${after}\n${HUNK}`)).toEqual([`modified ${path}`])
})

test('diff -N marks a missing file by its date, and only mentions a binary one', () => {
  const patch = [
    `diff -ruN old/x new/x\n--- old/x\t${EPOCH}\n+++ new/x\t${TIME}\n@@ -0,0 +1 @@\n+a\n`,
    `diff -ruN old/y new/y\n--- old/y\t${TIME}\n+++ new/y\t${EPOCH}\n@@ -1 +0,0 @@\n-a\n`,
    'Binary files old/z and new/z differ\n',
  ]
  expect(summary(patch.join(''))).toEqual(['added x', 'deleted y', 'modified z'])
})

test('git diff --no-index is about its second file', () => {
  expect(summary(`diff --git a/one b/two\n--- a/one\n+++ b/two\n${HUNK}`)).toEqual(['modified two'])
})

test('names that are not UTF-8 stay different from each other', () => {
  expect(['caf\xe9', 'caf\xe8', 'caf\xc3\xa9'].map(decodeName)).toEqual(['caf\\351', 'caf\\350', 'café'])
})

test('spaces that end a line are content, unless the headers have them too', () => {
  const [change] = netChanges(readPatch(section('a', '@@ -1 +1 @@\n-a \n+++ b \n@@ -3 +3 @@\n-c\n+d\n')))
  expect(change?.edit?.new.get(1)).toBe('++ b \n')
})

test('escape codes in a patch without colour are content', () => {
  const [change] = netChanges(readPatch(section('log', '@@ -1 +1 @@\n-a\n+\x1b[31mred\n')))
  expect(change?.edit?.new.get(1)).toBe('\x1b[31mred\n')
})

test.each([
  [
    'a copy starts from the file before its commit',
    section('a') + moved('copy', 'a', 'b'),
    ['modified a', 'copied b'],
  ],
  ['a new file that is renamed is new', added('a') + moved('rename', 'a', 'b'), ['added b']],
  [
    'a renamed file that is deleted had its first name',
    moved('rename', 'a', 'b') + deleted('b'),
    ['deleted a'],
  ],
  ['a rename there and back is nothing', moved('rename', 'a', 'b') + moved('rename', 'b', 'a'), []],
  ['a copy that is deleted is nothing', moved('copy', 'a', 'b') + deleted('b'), []],
  ['a deleted file that comes back is nothing', deleted('a') + added('a'), []],
])('%s', (_, patch, expected) => {
  expect(summary(patch)).toEqual(expected)
})

test.each([
  ['prose', 'Hello\n', 'not a unified diff'],
  [
    'a hunk shorter than its counts',
    section('a', '@@ -1,3 +1,3 @@\n-a\n+b\n') + section('b'),
    'damaged in a, at line 7',
  ],
  ['a hunk longer than its counts', section('a', `${HUNK}+more\n`), 'damaged in a, at line 7'],
  ['a hunk without a file', `${section('a')}stray\n${HUNK}`, 'damaged in a, at line 8'],
  [
    'a header without its hunks',
    `diff --git a/a b/a\nindex 1234567..89abcde\n${section('b')}`,
    'damaged in a',
  ],
  ['a header without a name', `diff --git x y\n${HUNK}`, 'names no readable file at line 1'],
  ['a merge of several parents', 'diff --cc both.c\n@@@ -1 -1 +1 @@@\n', 'shows both.c as a merge'],
  ['hunks out of order', section('a', `@@ -5 +5 @@\n-a\n+b\n${HUNK}`), 'changes to a do not add up'],
  ['patches that contradict each other', section('a') + section('a'), 'changes to a do not add up'],
  ['an edit of a deleted file', deleted('a') + section('a'), 'changes to a do not add up'],
  [
    'a rename that would hide a deletion',
    deleted('b') + moved('rename', 'a', 'b'),
    'changes to b do not add up',
  ],
  [
    'quoted-printable mail',
    `From git@z Thu Jan  1 00:00:00 1970\nContent-Transfer-Encoding: quoted-printable\n\n${section('a')}`,
    'still encoded',
  ],
])('%s is refused', (_, patch, message) => {
  expect(() => summary(patch)).toThrow(message)
})

test('a mail gives its author, its long subject and its body, in any language', () => {
  const repo = createRepository()
  const subject = `設定を読む ${'and then some more words '.repeat(4)}at the end`
  for (const author of ['Zoë Müller', 'Smith, "J."']) {
    repo.write('a', author)
    repo.git('add', 'a')
    repo.git('commit', `--author=${author} x <z@example.com>`, '-m', subject, '-m', 'Why:\n- naïve\n+ better')
    const [step] = readPatch(repo.gitBytes('format-patch', '--stdout', '-1').toString('latin1')).steps
    const id = repo.git('rev-parse', 'HEAD')
    expect(step?.commit).toEqual({ id, subject, body: 'Why:\n- naïve\n+ better', author: `${author} x` })
  }
})

test('a mail that is cut off anywhere within a file, or between files, is refused with a name', () => {
  const repo = createRepository()
  for (const name of ['first', 'gone', 'last']) repo.write(name, `${name}\n`.repeat(9))
  repo.commit('First')
  repo.write('first', 'changed\n')
  repo.write('image', '\0binary')
  repo.remove('gone')
  repo.write('last', 'changed too\n')
  repo.commit('Second')
  const patch = repo.gitBytes('format-patch', '--stdout', '-1').toString('latin1')
  for (let end = patch.indexOf('diff --git'); end < patch.lastIndexOf('\n-- \n'); end++) {
    expect(() => summary(patch.slice(0, end)), patch.slice(0, end)).toThrow(
      /cut off (in|after|before) (first|gone|image|last)\b/,
    )
  }
})
