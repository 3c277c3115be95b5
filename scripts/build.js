// `npm run build` builds both parts; `npm run build -- server` or `-- app` builds one.
import { buildPart, PARTS } from './setup/build.js'
import { fail } from './setup/run.js'

const asked = process.argv.slice(2)
const unknown = asked.find((name) => !PARTS.some((part) => part === name))
if (unknown) fail(`There is no part named "${unknown}".`, `Name ${PARTS.join(' or ')}, or nothing for both.`)

for (const part of PARTS) if (asked.length === 0 || asked.includes(part)) buildPart('dist', part)
