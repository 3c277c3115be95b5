import { expect, test } from 'vitest'
import { readFolderAt } from '../../../server/git/files.ts'
import { findWorkspace } from '../../../server/git/workspace.ts'
import { createRepository } from '../../support/repository.ts'
import { commitEntries, refusal } from '../targets/capturing.ts'

const repo = createRepository()
commitEntries(repo, {
  'packs/日本 語.yaml': ['100644', 'one'],
  'packs/run.sh': ['100755', 'two'],
  'packs/link.yaml': ['120000', '../elsewhere'],
  'packs/deeper/three.yaml': ['100644', 'three'],
  'packs.yaml': ['100644', 'beside'],
})
repo.write('packs/run.sh', 'not committed')

test("only the regular files directly in a commit's folder are read, from any subfolder", async () => {
  const files = await readFolderAt(await findWorkspace(`${repo.dir}/packs`), 'HEAD', 'packs')
  expect(files.map(({ path, bytes }) => [path, String(Buffer.from(bytes))])).toEqual([
    ['packs/run.sh', 'two'],
    ['packs/日本 語.yaml', 'one'],
  ])
})

test('a folder that is absent, or is a file, has no files', async () => {
  const workspace = await findWorkspace(repo.dir)
  expect(await readFolderAt(workspace, 'HEAD', 'absent')).toEqual([])
  expect(await readFolderAt(workspace, 'HEAD', 'packs.yaml')).toEqual([])
})

test('an unknown commit is an error, not an empty folder', async () => {
  const attempt = readFolderAt(await findWorkspace(repo.dir), 'f'.repeat(40), 'packs')
  expect(await refusal(attempt)).toContain('Git could not list packs')
})
