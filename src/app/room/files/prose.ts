import type { Links } from '../../../canvas/prose/draw.ts'
import { ProseView } from '../../../canvas/prose/prose-view.ts'
import type { Surface, SurfaceOptions } from '../../../canvas/surface.ts'
import { inWorker } from '../../../canvas/worker/client.ts'
import { resolveLink } from '../../../core/change/media.ts'
import { type FileChange, fileAt } from '../../../core/change/revision.ts'
import type { Texts } from '../../../core/change/rows.ts'
import type { Block } from '../../../core/prose/blocks.ts'
import type { Room } from '../model/room.ts'
import { imageUrl } from './image-url.ts'

const rendered = new WeakMap<FileChange, readonly Block[]>()

function linksOf(room: Room, file: FileChange, onOpen: SurfaceOptions['onOpen']): Links {
  const revision = room.revision()
  return {
    imageAt(link, side) {
      const path = resolveLink((side === 'old' && file.oldPath) || file.path, link) ?? ''
      const changed =
        fileAt(revision, path) ?? revision.files.find(({ oldPath }) => side === 'old' && oldPath === path)
      const blob = changed ? changed[side]?.blob : revision.images?.find((image) => image.path === path)?.blob
      return blob ? imageUrl(room.replica, path, blob) : undefined
    },
    openerOf(link) {
      const target = fileAt(revision, resolveLink(file.path, link) ?? '')
      return target && (() => onOpen(target.path))
    },
  }
}

export async function asProse(
  room: Room,
  file: FileChange,
  texts: Texts,
): Promise<(options: SurfaceOptions) => Surface> {
  const sides = { old: texts.old.content, new: texts.new.content }
  const blocks = rendered.get(file) ?? (await inWorker((jobs) => jobs.renderProse(sides)))
  rendered.set(file, blocks)
  return (options) => new ProseView({ ...options, blocks, links: linksOf(room, file, options.onOpen) })
}
