// npm runs this after an install in a clone, before a pack, and when it installs Stet from a git URL.
import { ensureBuilt } from './setup/build.js'
import { undoLinkToTemporaryClone } from './setup/global-git-install.js'
import { ensurePackages } from './setup/install.js'

undoLinkToTemporaryClone()
ensurePackages()
ensureBuilt('dist')
