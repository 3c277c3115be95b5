import { readdirSync, readFileSync } from 'node:fs'
import { join } from 'node:path'
import { Ajv } from 'ajv'
import { expect, it } from 'vitest'
import { parse } from 'yaml'
import { SCHEMA_FILES } from '../../scripts/schemas/schemas.ts'
import { ROOT } from '../support/build.ts'

const read = (path: string): string => readFileSync(join(ROOT, path), 'utf8')

const editorAccepts = (yaml: string): boolean =>
  new Ajv({ allowUnionTypes: true }).validate(JSON.parse(read('verb-packs/pack.schema.json')), parse(yaml))

it.each(Object.keys(SCHEMA_FILES))('%s is what `npm run schemas` writes', (path) => {
  expect(read(path)).toBe(SCHEMA_FILES[path])
})

it.each(readdirSync(join(ROOT, 'verb-packs')).filter((name) => name.endsWith('.yaml')))(
  'an editor finds no fault in %s',
  (name) => {
    expect(editorAccepts(read(`verb-packs/${name}`))).toBe(true)
  },
)

it('an editor accepts a digit as a key, and flags a misspelt field or value', () => {
  expect(editorAccepts('{ version: 1, verbs: [{ id: test, key: 1 }] }')).toBe(true)
  expect(editorAccepts('{ version: 1, verbs: [{ id: test, lable: Test }] }')).toBe(false)
  expect(editorAccepts('{ version: 1, verbs: [{ id: test, depth: deep }] }')).toBe(false)
})
