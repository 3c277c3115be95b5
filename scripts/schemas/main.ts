// `npm run schemas` writes the JSON Schemas again, from the zod schemas that Stet itself checks with.
import { writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { ROOT } from '../setup/run.js'
import { SCHEMA_FILES } from './schemas.ts'

for (const [path, text] of Object.entries(SCHEMA_FILES)) {
  writeFileSync(join(ROOT, path), text)
  console.log(`Wrote ${path}`)
}
