import { mkdirSync } from 'node:fs'
import { join } from 'node:path'
import { expect, it } from 'vitest'
import { findWorkspace } from '../../../server/git/workspace.ts'
import { loadPack } from '../../../server/packs/load.ts'
import { type VerbPack, verbById } from '../../../src/core/verbs/pack.ts'
import { createRepository, temporaryDirectory } from '../../support/repository.ts'
import { EXTENDS_DEFAULT, refusalOf, userPacks } from './places.ts'

const PROJECT_DEFAULT = '.review/verb-packs/default.yml'

function relabelling(labels: Record<string, string>): string {
  return `${EXTENDS_DEFAULT}verbs: ${JSON.stringify(Object.entries(labels).map(([id, label]) => ({ id, label })))}`
}

function labelsIn(pack: VerbPack, ...ids: string[]): unknown[] {
  return ids.map((id) => verbById(pack, id)?.label)
}

async function projectWith(pack: string) {
  const repository = createRepository()
  repository.write(PROJECT_DEFAULT, pack)
  const commit = repository.commit('Add a pack')
  return { repository, project: { workspace: await findWorkspace(repository.dir), commit } }
}

it("lays the project's pack over the user's, and the user's over the bundled one", async () => {
  const user = userPacks({ 'default.yaml': relabelling({ test: 'User', rename: 'User' }) })
  const { project } = await projectWith(relabelling({ test: 'Project' }))
  const pack = await loadPack('default', { ...user, project })
  expect(labelsIn(pack, 'test', 'rename', 'delete')).toEqual(['Project', 'User', 'Delete'])
})

it("reads a project's pack from the base commit, not from the change or the work tree", async () => {
  const { repository, project } = await projectWith(relabelling({ test: 'Base' }))
  repository.write(PROJECT_DEFAULT, relabelling({ test: 'Change' }))
  repository.write('.review/verb-packs/added.yaml', EXTENDS_DEFAULT)
  repository.commit('Rewrite the prompts of this very review')
  repository.write(PROJECT_DEFAULT, relabelling({ test: 'Work tree' }))
  const places = { ...userPacks(), project }
  expect(labelsIn(await loadPack('default', places), 'test')).toEqual(['Base'])
  expect(await refusalOf(loadPack('added', places))).toContain('Use one of default, prose;')
})

it('lets no pack change the meaning of one in a lower layer', async () => {
  const { project } = await projectWith(relabelling({ stet: 'Project' }))
  const pack = await loadPack('prose', { ...userPacks(), project })
  expect(labelsIn(pack, 'stet')).toEqual(['Let it stand'])
})

it('is not stopped by a broken pack that was not asked for', async () => {
  const places = userPacks({ 'broken.yaml': '{', 'twice.yaml': '', 'twice.yml': '', '._default.yaml': '\0' })
  mkdirSync(join(places.userDir, 'verb-packs', 'folder.yaml'))
  expect((await loadPack('default', places)).name).toBe('default')
  expect(await refusalOf(loadPack('twice', places))).toMatch(/are both the pack "twice"/)
  expect(await refusalOf(loadPack('folder', places))).toMatch(/folder\.yaml is a folder/)
})

it('never falls back from a broken pack to the one that it hides', async () => {
  const { project } = await projectWith('version: 7')
  expect(await refusalOf(loadPack('default', { ...userPacks(), project }))).toMatch(
    /^default\.yml:1: version/,
  )
})

it('needs no config folder', async () => {
  const pack = await loadPack('prose', { userDir: join(temporaryDirectory(), 'absent') })
  expect(pack.name).toBe('prose')
})

it('finds a pack whatever the case of its name', async () => {
  expect((await loadPack('TEAM', userPacks({ 'Team.YAML': EXTENDS_DEFAULT }))).name).toBe('team')
})

it('names the packs that can be extended when the one asked for is missing', async () => {
  const places = userPacks({ 'team.yaml': 'version: 1\nextends: team' })
  expect(await refusalOf(loadPack('team', places))).toBe(
    'team.yaml:2: there is no pack "team" to extend. Use one of default, prose.',
  )
})

it('refuses packs that extend each other in a circle', async () => {
  const places = userPacks({ 'a.yaml': 'version: 1\nextends: b', 'b.yaml': 'version: 1\nextends: a' })
  expect(await refusalOf(loadPack('a', places))).toMatch(/^b\.yaml:2: .*\(a → b → a\)/)
})
