// `npm test`: sets up whatever is stale, then hands over to TypeScript.
import { ensureBuilt } from './setup/build.js'
import { ensureInstalled } from './setup/install.js'

ensureInstalled()
ensureBuilt('dist')
ensureBuilt('coverage')

const { register } = await import('tsx/esm/api')
register()
await import('./test/main.ts')
