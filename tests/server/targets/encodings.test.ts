import iconv from 'iconv-lite'
import { expect, test } from 'vitest'
import { createRepository } from '../../support/repository.ts'
import { type Captured, capture } from './capturing.ts'

function change(before: string | Buffer, after: string | Buffer): Promise<Captured> {
  const repo = createRepository()
  for (const content of [before, after]) {
    repo.write('file', content)
    repo.commit('Change')
  }
  return capture(repo.dir, 'HEAD')
}

test.each([
  ['no newline at the end', 'a\nb', 'a\nb\n', [2, 1, 2, 1]],
  ['CRLF', 'a\r\nb\r\n', 'a\r\nc\r\n', [2, 1, 2, 1]],
  ['mixed line ends', 'a\r\nb\nc\r\n', 'a\r\nb\r\nc\r\n', [2, 1, 2, 1]],
  ['a lone CR', 'a\rb\nc\n', 'a\rb\nd\n', [2, 1, 2, 1]],
  ['bidirectional and invisible characters', 'a\u2028b\nc\n', 'a\u2028b\n\u202ec\u200b\n', [2, 1, 2, 1]],
  ['one line of 2 MB', 'x'.repeat(2e6), 'y'.repeat(2e6), [1, 1, 1, 1]],
])("a file with %s keeps its bytes and has git's line numbers", async (_, before, after, hunk) => {
  const revision = await change(before, after)
  expect(revision.file('file').hunks).toEqual([hunk])
  expect([revision.text('file', 'old'), revision.text('file')]).toEqual([before, after])
})

test.each([
  ['utf-8', true, 'naïve'],
  ['utf-16le', true, '上 has a newline in its bytes'],
  ['utf-16be', true, 'héllo 🎉'],
  ['utf-16le', false, 'no mark'],
  ['utf-16be', false, 'no mark'],
  ['latin1', false, 'café'],
  ['latin1', false, 'Größe ändern, à bientôt, señor'],
  ['windows-1252', false, '“quoted” – 5 €'],
  ['shift_jis', false, 'こんにちは'],
  ['shift_jis', false, '日本語'],
  ['shift_jis', false, '設定ファイルを表示する'],
  ['euc-jp', false, '設定ファイルを表示する'],
  ['gb18030', false, '这是一个用来读取配置文件的函数，如果文件不存在就返回默认的值'],
  ['euc-kr', false, '이 함수는 설정 파일을 읽고 파일이 없으면 기본값을 돌려줍니다'],
  ['windows-1251', false, 'Эта функция читает файл настроек и возвращает значение по умолчанию'],
])('%s (byte order mark: %s) reads as "%s", and encodes back', async (encoding, addBOM, words) => {
  const textWith = (value: string): string => `// ${words}\r\nconst value = ${value}\r\nexport { value }\r\n`
  const bytesWith = (value: string): Buffer => iconv.encode(textWith(value), encoding, { addBOM })
  const revision = await change(bytesWith('1'), bytesWith('2'))
  const file = revision.file('file')
  expect(file).toMatchObject({
    kind: 'text',
    hunks: [[2, 1, 2, 1]],
    added: encoding.includes('16') ? null : 1,
  })
  expect(revision.text('file')).toBe(textWith('2'))
  expect(revision.bytes('file')).toEqual(bytesWith('2'))
  const { encoding: found = '', bom } = file.new?.text ?? {}
  expect(iconv.encode(textWith('2'), found, { addBOM: bom })).toEqual(bytesWith('2'))
})

test.each([
  '設定ファイルを表示する',
  '東京都 新宿区 会社 営業部 第一課 担当者 電話番号 住所 氏名 年月日 合計金額',
])(
  'Shift-JIS with the rarer spelling of a character reads as "%s", and keeps that spelling in its bytes',
  async (words) => {
    const bytes = Buffer.concat([iconv.encode(words, 'shift_jis'), Buffer.from([0xee, 0xe0, 0x0a])])
    const revision = await change('', bytes)
    expect(revision.text('file')).toBe(`${words}髙\n`)
    expect(revision.bytes('file')).toEqual(bytes)
  },
)

test('bytes that are text in no encoding still encode back', async () => {
  const noise = Buffer.from(Array.from({ length: 255 }, (_, index) => index + 1))
  const revision = await change('plain\n', noise)
  const encoding = revision.file('file').new?.text?.encoding ?? ''
  expect(iconv.encode(revision.text('file') ?? '', encoding)).toEqual(noise)
})

test('a file converted from UTF-16 to UTF-8 shows only the lines that read differently', async () => {
  const revision = await change(Buffer.from('\ufeffone\ntwo\n', 'utf16le'), 'one\n2\n')
  expect(revision.file('file')).toMatchObject({ kind: 'text', added: null, hunks: [[2, 1, 2, 1]] })
})

test('a byte order mark alone is an empty text', async () => {
  expect((await change('\ufeff', '\ufeffone\n')).file('file').hunks).toEqual([[1, 0, 1, 1]])
})

test.each([
  ['16-bit numbers', Buffer.from(new Uint16Array([1, 2, 10, 65, 66, 67, 68]).buffer)],
  ['UTF-32', iconv.encode('text\n', 'utf-32le', { addBOM: true })],
])('%s are not mistaken for UTF-16', async (_, bytes) => {
  expect((await change('', bytes)).file('file').kind).toBe('binary')
})
