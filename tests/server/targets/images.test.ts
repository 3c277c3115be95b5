import { symlinkSync } from 'node:fs'
import { join } from 'node:path'
import { describe, expect, it } from 'vitest'
import { imageLinksIn } from '../../../server/targets/image-links.ts'
import { IMAGE_LIMITS } from '../../../server/targets/images.ts'
import { hashBytes } from '../../../src/core/hash.ts'
import { createRepository, repositoryAt, temporaryDirectory } from '../../support/repository.ts'
import { type Captured, capture, capturePatch } from './capturing.ts'

const pathsOf = ({ images }: Captured) => images?.map(({ path }) => path)
const showing = (...links: string[]) => links.map((link) => `![](${link})\n`).join('')

describe('the links of images', () => {
  it.each([
    ['![a [b] c](a.png "Title")', ['a.png']],
    ['[![badge](a.svg)](b.png)', ['a.svg']],
    ['![](<my shot.png>) ![](shot(1).png) ![](a\\_b&amp;c.png)', ['my shot.png', 'shot(1).png', 'a_b&c.png']],
    [
      '![x][The  Logo] ![b][] ![c]\n\n[the logo]: a.png\n[b]:\n  <b.png>\n[c]: c.png\n[c]: no.png',
      ['a.png', 'b.png', 'c.png'],
    ],
    ['<img alt="x" data-src="no.png" src="a.png"> <IMG src=b.png>', ['a.png', 'b.png']],
    ['[link](a.png) \\![escaped](b.png) `![code](c.png)` ![unknown]\n\n[unused]: d.png', []],
    ['````md\r\n```\r\n![](a.png)\r\n````\r\n![`b`](b.png)', ['b.png']],
  ])('are found in %j', (markdown, links) => {
    expect(imageLinksIn(markdown)).toEqual(links)
  })

  it('are found after any number of constructs that never close', () => {
    const noise = ['![', '![[a]', '<img ', '[a]: ', '` ``', ' ']
      .map((piece) => piece.repeat(20_000))
      .join('\n')
    expect(imageLinksIn(`${noise}\n\n![](a.png)`)).toEqual(['a.png'])
  })
})

describe("a revision's images", () => {
  it('are those of both sides that it lacks, as the head has them', async () => {
    const repo = createRepository()
    for (const path of ['docs/old.png', 'art/new *.svg', 'art/new 2.svg', 'docs/edited.png', 'docs/data.txt'])
      repo.write(path, path)
    repo.write('docs/guide.md', showing('old.png'))
    repo.commit('Start')
    repo.write('docs/edited.png', 'edited')
    repo.write(
      'docs/guide.md',
      showing('../art/new%20*.svg#top', 'edited.png', 'gone.png', 'data.txt', 'a%00.png'),
    )
    repo.commit('Change')
    repo.write('docs/old.png', 'not committed')
    const images = ['art/new *.svg', 'docs/old.png'].map((path) => ({
      path,
      blob: hashBytes(Buffer.from(path)),
    }))
    expect((await capture(repo.dir, 'HEAD')).images).toEqual(images)
    expect((await capturePatch(repo.dir, repo.gitBytes('show'))).images).toEqual(images)
  })

  it.each([
    ['in a repository', () => createRepository()],
    ['without one', () => repositoryAt(temporaryDirectory())],
  ])('come from the disk for a document %s', async (_, create) => {
    const folder = create()
    folder.write('shots/a.png', 'pixels')
    folder.write('plan.md', showing('/shots/a.png', 'https://example.com/b.png'))
    expect(pathsOf(await capture(folder.dir, 'plan.md'))).toEqual(['shots/a.png'])
  })

  it('are never read through a symlink, from outside the root, or from the disk for a patch', async () => {
    const outside = repositoryAt(temporaryDirectory())
    outside.write('secret.png', 'secret')
    const repo = createRepository()
    symlinkSync(join(outside.dir, 'secret.png'), join(repo.dir, 'link.png'))
    symlinkSync(outside.dir, join(repo.dir, 'linked'))
    repo.commit('Start')
    const above = `../${outside.dir.split(/[\\/]/).at(-1)}`
    repo.write('plan.md', showing('link.png', 'linked/secret.png', `${above}/secret.png`, 'secret.png'))
    outside.write('notes.md', showing('secret.png'))
    repo.commit('Plan')
    expect(await capture(repo.dir, 'HEAD')).not.toHaveProperty('images')
    expect(await capture(repo.dir, 'plan.md', `${above}/notes.md`)).not.toHaveProperty('images')
    expect(await capturePatch(outside.dir, repo.gitBytes('show'))).not.toHaveProperty('images')
  })

  it('stay within the limits on their number and size', async () => {
    const repo = createRepository()
    const small = Array.from({ length: IMAGE_LIMITS.count }, (_, index) => `small-${1000 + index}.png`)
    for (const path of small) repo.write(path, 'pixels')
    repo.write('large.png', Buffer.alloc(IMAGE_LIMITS.bytesEach + 1))
    repo.commit('Start')
    repo.write('plan.md', showing('large.png', ...small))
    expect(pathsOf(await capture(repo.dir))).toEqual(small.slice(0, -1))
    expect(pathsOf(await capture(repo.dir, 'plan.md'))).toEqual(small.slice(0, -1))
  })
})
