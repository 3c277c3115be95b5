import { expect } from 'vitest'
import { createRepository, type Repository } from '../support/repository.ts'
import type { Shell } from './shell.ts'

export const OPEN = ['open', '--no-open', '--json', '--port', '0']

export function repositoryWithWork(): Repository {
  const repository = createRepository()
  repository.write('src/sum.js', 'export const sum = (a, b) => a + b\n')
  repository.commit('Add sum')
  repository.write('src/sum.js', 'export const sum = (a, b) => a - b\n')
  return repository
}

/** The page at a link, and the script that the page loads. */
export async function expectApp(link: string): Promise<void> {
  const page = await (await fetch(link)).text()
  const [, source = ''] = /<script[^>]* src="([^"]+)"/.exec(page) ?? []
  const script = await fetch(new URL(source, link))
  expect(script.headers.get('content-type')).toContain('javascript')
  expect(await script.text()).not.toBe('')
}

/** Opens a change, marks it, submits it and serves it, with the `stet` command that an install left. */
export async function expectToDoTheJob(shell: Shell, stet: string): Promise<void> {
  const repository = repositoryWithWork()
  const json = async (...args: string[]) =>
    JSON.parse((await shell.run(repository.dir, [stet, ...args])).stdout)

  expect((await json('new', '--json')).files).toMatchObject([{ path: 'src/sum.js' }])
  repository.write('.git/marks.json', JSON.stringify([{ file: 'src/sum.js', lines: [1, 1], verb: '🐛' }]))
  await json('mark', '--from', '.git/marks.json', '--json')
  expect((await json('submit', '--yes', '--format', 'json')).items).toMatchObject([
    { file: 'src/sum.js', verb: 'investigate', quote: 'export const sum = (a, b) => a - b' },
  ])

  const server = shell.start(repository.dir, [stet, ...OPEN])
  await expectApp(JSON.parse(await server.nextLine(/^\{/)).links.reviewer)
}
