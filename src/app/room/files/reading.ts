import { DiffView } from '../../../canvas/diff/diff-view.ts'
import { nextTask } from '../../../canvas/pauses.ts'
import type { Surface, SurfaceOptions } from '../../../canvas/surface.ts'
import { withoutWhitespace } from '../../../core/change/hunks.ts'
import { isMarkdown } from '../../../core/change/media.ts'
import type { FileChange } from '../../../core/change/revision.ts'
import type { Texts } from '../../../core/change/rows.ts'
import { LIMITS } from '../../../core/limits.ts'
import type { Room } from '../model/room.ts'
import type { ViewSettings } from '../model/view-settings.ts'

/** A file that is loaded, and ready to be drawn in one way. */
export interface Reading {
  readonly texts: Texts
  /** What the reader should know about how it is shown. */
  readonly note?: string
  draw(options: SurfaceOptions): Surface
}

/** A patch may show only parts of a document, and those do not render as the whole would. */
export function canRender(file: FileChange): boolean {
  return file.kind === 'text' && isMarkdown(file.path) && !file.old?.text?.spans && !file.new?.text?.spans
}

function asDiff(room: Room, file: FileChange, texts: Texts, settings: ViewSettings): Reading {
  const hunks = settings.ignoreWhitespace ? withoutWhitespace(file.hunks, texts) : file.hunks
  const isSplit = settings.split && texts.old.lineCount > 0 && texts.new.lineCount > 0
  const isWholeFile = room.revision().kind === 'files'
  return {
    texts,
    note:
      hunks.length === 0 && file.hunks.length > 0
        ? 'Only whitespace has changed, and you have chosen to ignore that.'
        : undefined,
    draw: (options) => new DiffView({ ...options, hunks, isSplit, isWholeFile, wraps: settings.wrap }),
  }
}

export async function loadReading(room: Room, file: FileChange, settings: ViewSettings): Promise<Reading> {
  const texts = await room.replica.contents.texts(file)
  await nextTask()
  const asSource = (note?: string): Reading => ({
    ...asDiff(room, file, texts, settings),
    ...(note && { note }),
  })
  if (!settings.renderProse || !canRender(file)) return asSource()
  if (Math.max(texts.old.content.length, texts.new.content.length) > LIMITS.charsPerRendering)
    return asSource(
      `Shown as source: it is over ${LIMITS.charsPerRendering.toLocaleString('en')} characters long.`,
    )
  try {
    const { asProse } = await import('./prose.ts')
    return { texts, draw: await asProse(room, file, texts) }
  } catch {
    return asSource('Shown as source, because it could not be rendered here.')
  }
}
