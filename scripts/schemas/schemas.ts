import * as z from 'zod'
import { PackFile } from '../../server/packs/format.ts'
import { Brief } from '../../src/core/brief/brief.ts'

function render(schema: object): string {
  return `${JSON.stringify(schema, null, 2)}\n`
}

/** The text of each generated file, by its path from the root. */
export const SCHEMA_FILES: Readonly<Record<string, string>> = {
  // Draft 7 is the latest that every YAML editor understands.
  'verb-packs/pack.schema.json': render(z.toJSONSchema(PackFile, { io: 'input', target: 'draft-7' })),
  'docs/brief.schema.json': render(z.toJSONSchema(Brief)),
}
