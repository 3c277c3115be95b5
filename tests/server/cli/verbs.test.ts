import { spawnSync } from 'node:child_process'
import { join } from 'node:path'
import { expect, it } from 'vitest'
import { STET_BIN } from '../../support/build.ts'
import { createRepository, temporaryDirectory } from '../../support/repository.ts'
import { EXTENDS_DEFAULT, userPacks } from '../packs/places.ts'

const TEAM = '.review/verb-packs/team.yaml'

function verbs(dir: string, args: string[] = [], home = temporaryDirectory()) {
  return spawnSync(process.execPath, [STET_BIN, 'verbs', '-C', dir, ...args], {
    encoding: 'utf8',
    env: { ...process.env, STET_HOME: home },
  })
}

it('lists the bundled packs and their verbs, outside a repository too', () => {
  const { status, stdout, stderr } = verbs(temporaryDirectory())
  expect(stdout).toMatch(/^default \(bundled\): .*default\.yaml$/m)
  expect(stdout).toMatch(/^ +i +investigate +edit +hard +behaviour +🐛 Investigate$/m)
  expect(stdout).toMatch(/^prose \(bundled\)/m)
  expect({ status, stderr }).toEqual({ status: 0, stderr: '' })
})

it('says where each pack comes from, and which are overridden', () => {
  const repository = createRepository()
  repository.write(TEAM, EXTENDS_DEFAULT)
  repository.commit('Add a pack')
  const { userDir } = userPacks({ 'default.yaml': EXTENDS_DEFAULT })
  expect(JSON.parse(verbs(repository.dir, ['--json'], userDir).stdout).packs).toMatchObject([
    { name: 'team', layer: 'project', standing: 'active', file: TEAM, defaultVerb: 'comment' },
    { name: 'default', layer: 'user', standing: 'active' },
    { name: 'default', layer: 'bundled', standing: 'overridden' },
    { name: 'prose', layer: 'bundled', standing: 'active' },
  ])
})

it('says that a new or edited project pack is not committed yet, until it is', () => {
  const repository = createRepository()
  repository.write(TEAM, EXTENDS_DEFAULT)
  expect(verbs(repository.dir).stderr).toContain(`${TEAM} is not committed yet.`)
  repository.commit('Add a pack')
  repository.write(TEAM, EXTENDS_DEFAULT.replaceAll('\n', '\r\n'))
  expect(verbs(repository.dir).stderr).toBe('')
  repository.write(TEAM, `${EXTENDS_DEFAULT}description: Edited`)
  expect(verbs(repository.dir).stdout).toContain(`team (project, not committed yet): ${TEAM}\n  Edited\n`)
})

it('exits 1 on a broken pack, names its fault once, and still lists the others', () => {
  const { userDir } = userPacks({
    'a.yaml': `${EXTENDS_DEFAULT}colour: red`,
    'b.yaml': 'version: 1\nextends: a',
  })
  const { status, stdout, stderr } = verbs(temporaryDirectory(), [], userDir)
  expect(stderr).toMatch(/^.*a\.yaml:3: there is no field "colour"\..*\n$/)
  expect(stdout).toMatch(/^b \(user, broken\).*investigate/ms)
  expect(status).toBe(1)
})

it('looks only at the pack that --pack names', () => {
  const { userDir } = userPacks({ 'broken.yaml': '{' })
  const { status, stdout } = verbs(temporaryDirectory(), ['--pack', 'prose', '--json'], userDir)
  expect(JSON.parse(stdout).packs).toMatchObject([{ name: 'prose' }])
  expect(status).toBe(0)
  expect(verbs(temporaryDirectory(), ['--pack', 'poetry'])).toMatchObject({
    status: 1,
    stderr: 'There is no verb pack named "poetry". Run `stet verbs` to list them.\n',
  })
})

it('checks a file by its path from the folder that it runs in', () => {
  const repository = createRepository()
  repository.write('drafts/good.yaml', `${EXTENDS_DEFAULT}remove: [test]`)
  repository.write('drafts/bad.yaml', `${EXTENDS_DEFAULT}remove: [tset]`)
  const check = (file: string) => verbs(join(repository.dir, 'drafts'), ['--check', file])
  expect(check('good.yaml').stdout).toContain('good.yaml is a valid pack of 13 verbs.')
  expect(check('bad.yaml')).toMatchObject({ status: 1, stderr: expect.stringMatching(/^bad\.yaml:3: /) })
  expect(check('absent.yaml')).toMatchObject({
    status: 1,
    stderr: 'There is no file absent.yaml. Check the path.\n',
  })
})

it("checks one of the user's own packs in its layer, so that it does not extend itself", () => {
  const { userDir } = userPacks({ 'default.yaml': `${EXTENDS_DEFAULT}remove: [test]` })
  const { stdout } = verbs(userDir, ['--check', 'verb-packs/default.yaml', '--json'], userDir)
  expect(JSON.parse(stdout).packs[0].verbs).toHaveLength(13)
})
