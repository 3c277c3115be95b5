// `npm run dev`: installs whatever is missing, then hands over to TypeScript.
import { ensureInstalled } from './setup/install.js'

ensureInstalled()

const { register } = await import('tsx/esm/api')
register()
await import('./dev/main.ts')
