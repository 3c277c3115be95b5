// `npm start`: sets up whatever is stale, then becomes `stet`.
import { join } from 'node:path'
import { pathToFileURL } from 'node:url'
import { ensureBuilt } from './setup/build.js'
import { stopWithParent } from './setup/follow-parent.js'
import { ensureInstalled } from './setup/install.js'
import { ROOT } from './setup/run.js'

stopWithParent()
ensureInstalled()
ensureBuilt('dist')

// npm starts a script in the package's folder, but the arguments were typed in the caller's.
process.chdir(process.env.INIT_CWD ?? '.')

// In this same process, so that signals, stdin and the exit code need no passing on.
const stet = join(ROOT, 'dist', 'server', 'stet.js')
process.argv[1] = stet
await import(pathToFileURL(stet).href)
