import { cpSync, existsSync, mkdirSync, readdirSync, realpathSync, renameSync, unlinkSync } from 'node:fs'
import { join } from 'node:path'
import { ROOT } from './run.js'

/**
 * Repairs what npm does to `npm install --global GIT_URL`.
 *
 * npm clones the URL into a temporary folder and runs a second npm there, to install the build's packages. That
 * one inherits `--global`. So it installs nothing, moves aside the folder that the first npm is filling, and
 * leaves in its place a link to the clone, which is about to be deleted. This puts the folder back.
 * @returns {void}
 */
export function undoLinkToTemporaryClone() {
  const {
    _PACOTE_NO_PREPARE_: inClone,
    npm_config_global_prefix: prefix,
    npm_package_name: name,
  } = process.env
  if (!inClone || !prefix || !name) return
  const modules = join(prefix, process.platform === 'win32' ? '' : 'lib', 'node_modules')
  const target = join(modules, name)
  if (!existsSync(target) || realpathSync(target) !== realpathSync(ROOT)) return

  const movedAside = readdirSync(modules).find((entry) => entry.startsWith(`.${name}-`))
  unlinkSync(target)
  if (movedAside) renameSync(join(modules, movedAside), target)
  else mkdirSync(target)

  // Whatever the first npm unpacked in the meantime went through the link.
  const strays = join(ROOT, 'node_modules')
  if (existsSync(strays)) cpSync(strays, join(target, 'node_modules'), { recursive: true })
}
