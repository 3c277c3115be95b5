// npm runs this after an install in a clone, before a pack, and when it installs Stet from a git URL.
import { ensureBuilt } from './setup/build.js'
import { ensurePackages } from './setup/install.js'

ensurePackages()
ensureBuilt('dist')
