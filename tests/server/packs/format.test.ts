import { describe, expect, it } from 'vitest'
import { verbById } from '../../../src/core/verbs/pack.ts'
import { EXTENDS_DEFAULT, loadText, refusalOf } from './places.ts'

const PACK = `version: 1
defaultVerb: fix
verbs:
  - id: fix
    emoji: 🔧
    label: Fix
    key: f
    intensity: soft
    depth: style
    workflow:
      kind: edit
      prompt: |
        Fix {{place}}.
        Be brief.
      done: It works.
  - id: love
    emoji: ❤️
    label: Love
    key: l
    intensity: subtle
    depth: style
    workflow:
      kind: note
`

const utf16 = (text: string): Buffer => Buffer.from(text, 'utf16le')

describe('a pack as people save it', () => {
  it('reads as it is written', async () => {
    expect((await loadText(PACK)).verbs[0]).toEqual({
      id: 'fix',
      emoji: '🔧',
      label: 'Fix',
      key: 'f',
      intensity: 'soft',
      depth: 'style',
      strokes: [],
      workflow: { kind: 'edit', prompt: 'Fix {{place}}.\nBe brief.', done: 'It works.' },
    })
  })

  it.each([
    ['a byte order mark', `\ufeff${PACK}`],
    ['Windows line ends', PACK.replaceAll('\n', '\r\n')],
    ['old Mac line ends', PACK.replaceAll('\n', '\r')],
    ['UTF-16, little end first', utf16(`\ufeff${PACK}`)],
    ['UTF-16, big end first', utf16(`\ufeff${PACK}`).swap16()],
    ['UTF-16 without a mark', utf16(PACK)],
    ['curly quotes', PACK.replace('Fix\n', '“Fix”\n').replace('key: f', 'key: ‘f’')],
    ['no-break spaces from a web page', PACK.replace(/(?<=^[ -]*|:) /gm, '\u00a0')],
    ['comments', PACK.replace('key: f', 'key: f # as in fix')],
  ])('is the same with %s', async (_name, content) => {
    expect(await loadText(content)).toEqual(await loadText(PACK))
  })

  it.each([
    ['key', '1'],
    ['key', '~'],
    ['key', 'é'],
    ['label', 'true'],
    ['label', '1.10'],
    ['emoji', '✌'],
    ['emoji', '👍🏽'],
    ['emoji', '👩‍💻'],
    ['emoji', '🏳‍🌈'],
    ['emoji', '🇳🇴'],
    ['emoji', '1️⃣'],
  ])('keeps the %s %s as typed', async (field, value) => {
    const pack = await loadText(PACK.replace(new RegExp(`${field}: .*`), `${field}: ${value}`))
    expect(pack.verbs[0]).toHaveProperty(field, value)
  })
})

describe('a broken pack is refused by file, line, value and fix', () => {
  it.each([
    ['    key: f', '\tkey: f', /^7: .*"key: f".* Indent with spaces/],
    ['key: f', 'key: f\n    key: g', /^8: .*"key: g".* Give each field once/],
    ['key: f', 'key: *f', /^7: .*"key: \*f".* straight quotes/],
    ['key: f', 'key: # ', /^7: key cannot be empty\. Use one letter/],
    ['key: f', 'key: fx', /^7: key cannot be "fx"\. Use one letter/],
    ['key: f', 'key: c', /^7: key cannot be "c"\. .*the app itself uses c and s/],
    ['key: f', 'key: S', /^7: key cannot be "S"\. .*the app itself uses c and s/],
    ['key: l', 'key: F', /^19: "f" stands for both "fix" and "love"\. Change the key/],
    ['🔧', '❤', /^17: "❤" stands for both "fix" and "love"\. Change the emoji/],
    ['🔧', '🔧🔧', /^5: emoji cannot be "🔧🔧"\. Use exactly one emoji/],
    ['🔧', '7', /^5: emoji cannot be "7"/],
    ['🔧', '":wrench:"', /^5: emoji cannot be ":wrench:"/],
    ['id: love', 'id: fix', /^16: the id "fix" is used twice/],
    ['id: love', 'id: Love It', /^16: id cannot be "Love It"\. Use lower-case/],
    ['label: Fix', 'lable: Fix', /^6: there is no field "lable"\. .*id, emoji, label, key/],
    ['    label: Fix\n', '', /^4: the verb "fix" has no label\. Add it/],
    ['      done: It works.\n', '', /^10: the verb "fix" has no workflow\.done/],
    ['soft', 'loud', /^8: intensity cannot be "loud"\. Use one of subtle, soft, medium, hard, aggressive/],
    ['key: f', 'key: f\n    strokes: keep', /^8: strokes cannot be "keep"\. Write a list/],
    ['key: f', 'key: f\n    strokes: [wave]', /^8: an entry of strokes cannot be "wave"\. Use one of delete/],
    ['{{place}}', '{{where}}', /^12: prompt .* Replace \{\{where\}\} with one of \{\{place\}\}/],
    ['It works.', 'Is {{it}} fine', /^15: done .* Replace \{\{it\}\}/],
    ['It works.', 'Rule #3 holds.', /^15: the # cuts the value short, at "Rule"\. .*straight quotes/],
    ['It works.', 'Done: it works.', /^15: .*"done: Done: it works\.".* straight quotes/],
    ['It works.', '{{place}}', /^15: done cannot be .* straight quotes/],
    ['version: 1', 'version: 2', /^1: version cannot be "2"\. .*update Stet/],
    ['version: 1\n', '', /^1: version is missing\. Write "version: 1"/],
    ['defaultVerb: fix', 'defaultVerb: mend', /^2: the default verb "mend" is not in the pack\. .*\(fix\)/],
    ['defaultVerb: fix', 'defaultVerb: love', /^2: the default verb "love" does not edit/],
    ['defaultVerb: fix\n', '', /^1: defaultVerb is missing/],
    ['verbs:', '---\nverbs:', /^3: .* Keep one pack in each file/],
    [PACK, '', /^1: a pack cannot be empty\. Write fields/],
  ])('%j changed to %j', async (before, after, expected) => {
    const refusal = await refusalOf(loadText(PACK.replace(before, after)))
    expect(refusal).toMatch(/^team\.yaml:[^\n]*\.$/)
    expect(refusal.replace('team.yaml:', '')).toMatch(expected)
  })

  it('when it was saved in a legacy encoding', async () => {
    const bytes = Buffer.from(`${EXTENDS_DEFAULT}description: Café\n`, 'latin1')
    expect(await refusalOf(loadText(bytes))).toMatch(/^team\.yaml:3: .*Caf.* Save the file as UTF-8\.$/)
  })

  it('when its aliases expand without bound', async () => {
    const levels = Array.from({ length: 9 }, (_, n) => `a${n + 1}: &a${n + 1} [${`*a${n}, `.repeat(9)}]`)
    expect(await refusalOf(loadText(['a0: &a0 [x]', ...levels].join('\n')))).toContain('Write the values out')
  })
})

describe('a pack that extends another', () => {
  it('changes only the fields that it gives, and keeps the order', async () => {
    const base = await loadText(EXTENDS_DEFAULT)
    const pack = await loadText(`${EXTENDS_DEFAULT}verbs: [{ id: test, key: x, workflow: { done: Green. } }]`)
    expect(pack.verbs).toEqual(
      base.verbs.map((verb) =>
        verb.id === 'test' ? { ...verb, key: 'x', workflow: { ...verb.workflow, done: 'Green.' } } : verb,
      ),
    )
  })

  it('can remove a verb, which frees its key', async () => {
    const pack = await loadText(`${EXTENDS_DEFAULT}remove: [test]\nverbs: [{ id: rename, key: t }]`)
    expect(verbById(pack, 'test')).toBeUndefined()
    expect(verbById(pack, 'rename')?.key).toBe('t')
  })

  it.each([
    ['verbs:\n- id: comment\n  key: t', /:5: "t" stands for both "comment" and "test"/],
    ['verbs:\n- id: test\n  strokes: [keep]', /:5: "keep" stands for both "test" and "stet"/],
    ['verbs:\n- id: delete\n  workflow: { kind: protect }', /:5: .*no workflow\.prompt\. .*its kind changed/],
    ['remove: [tset]', /:3: there is no verb "tset" to remove\. .*test/],
    ['remove: [comment]', /the default verb "comment" is not in the pack/],
  ])('is refused for %j', async (rest, expected) => {
    expect(await refusalOf(loadText(EXTENDS_DEFAULT + rest))).toMatch(expected)
  })
})
