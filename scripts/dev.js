// `npm run dev`: installs whatever is missing, then hands over to TypeScript.
import { stopWithParent } from './setup/follow-parent.js'
import { ensureInstalled } from './setup/install.js'

stopWithParent()
ensureInstalled()

const { register } = await import('tsx/esm/api')
register()
await import('./dev/main.ts')
