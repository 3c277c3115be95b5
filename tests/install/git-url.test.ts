import { writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { pathToFileURL } from 'node:url'
import { describe, it } from 'vitest'
import { ROOT } from '../support/build.ts'
import { cloneRepository, temporaryDirectory } from '../support/repository.ts'
import { expectToDoTheJob } from './job.ts'
import { globalCommand, INSTALL_TIMEOUT, Shell } from './shell.ts'

describe('installed from a git URL', { timeout: INSTALL_TIMEOUT }, () => {
  const url = `git+${pathToFileURL(cloneRepository(ROOT).dir)}`

  it('globally, stet does the job', async () => {
    const shell = new Shell()
    const prefix = temporaryDirectory()
    await shell.run(prefix, ['npm', 'install', '--global', '--prefix', prefix, url])
    await expectToDoTheJob(shell, globalCommand(prefix))
  })

  it('as a dependency, stet does the job', async () => {
    const shell = new Shell()
    const project = temporaryDirectory()
    writeFileSync(join(project, 'package.json'), '{}')
    await shell.run(project, ['npm', 'install', '--save-dev', url])
    await expectToDoTheJob(shell, join(project, 'node_modules', '.bin', 'stet'))
  })
})
