import { symlinkSync } from 'node:fs'
import { join } from 'node:path'
import { afterEach, expect, test, vi } from 'vitest'
import { findWorkspace, userName } from '../../../server/git/workspace.ts'
import { createRepository, temporaryDirectory } from '../../support/repository.ts'
import { refusal } from '../targets/capturing.ts'

afterEach(() => vi.unstubAllEnvs())

test('a subfolder reached through a symlink belongs to the real top of its worktree', async () => {
  const repo = createRepository()
  repo.write('src/a.txt', 'a\n')
  const link = join(temporaryDirectory(), 'link')
  symlinkSync(join(repo.dir, 'src'), link, 'junction')
  expect(await findWorkspace(link)).toEqual({
    root: repo.dir,
    cwd: join(repo.dir, 'src'),
    isRepository: true,
    branch: 'main',
  })
})

test('a detached HEAD has no branch, and a tag of the same name does not disguise one', async () => {
  const repo = createRepository()
  repo.commit('First')
  repo.git('tag', 'main')
  expect((await findWorkspace(repo.dir)).branch).toBe('main')
  repo.git('switch', '--detach', 'HEAD')
  expect((await findWorkspace(repo.dir)).branch).toBeNull()
})

test('a folder outside any repository is its own root', async () => {
  const dir = temporaryDirectory()
  expect(await findWorkspace(dir)).toEqual({ root: dir, cwd: dir, isRepository: false, branch: null })
})

test("the variables that another repository's hook exports are ignored", async () => {
  const [repo, other] = [createRepository(), createRepository()]
  vi.stubEnv('GIT_DIR', join(other.dir, '.git'))
  vi.stubEnv('GIT_WORK_TREE', other.dir)
  expect((await findWorkspace(repo.dir)).root).toBe(repo.dir)
})

test('a missing folder, a bare repository and a broken config are each explained', async () => {
  expect(await refusal(findWorkspace(join(temporaryDirectory(), 'gone')))).toContain('There is no folder')
  expect(await refusal(findWorkspace(createRepository('--bare').dir))).toContain('has no work tree')
  const repo = createRepository()
  repo.write('.git/config', '[unclosed')
  expect(await refusal(findWorkspace(repo.dir))).toContain('its config has a mistake')
})

test('without git, a repository says to install it and a plain folder still opens', async () => {
  const repo = createRepository()
  vi.stubEnv('PATH', temporaryDirectory())
  expect(await refusal(findWorkspace(repo.dir))).toContain('Git is not installed')
  const plain = await findWorkspace(temporaryDirectory())
  expect(plain.isRepository).toBe(false)
  expect(await userName(plain)).toBeUndefined()
})

test("the user's name comes from git", async () => {
  expect(await userName(await findWorkspace(createRepository().dir))).toBe('Ada Lovelace')
})
