import { createRepository } from '../../support/repository.ts'
import { FIRST_STATEMENT, functionLines, LINES_PER_FUNCTION } from './source.ts'

/** The text that ends the last hunk of each change. */
export const LAST_CHANGE = 'The last change.'

interface Shape {
  files: number
  functions: number
  /** How many functions of each file are edited, evenly spread. */
  hunks: number
  linesPerSide: number
}

const SHAPES = {
  ordinary: (): Shape => ({ files: 10, functions: 9, hunks: 3, linesPerSide: 4 }),
  many: (scale: number): Shape => ({ files: 300 * scale, functions: 16, hunks: 8, linesPerSide: 4 }),
  long: (scale: number): Shape => ({
    files: 1,
    functions: 2000 * scale,
    hunks: 2000 * scale,
    linesPerSide: 1,
  }),
}

export type ChangeName = keyof typeof SHAPES
export const CHANGE_NAMES = Object.keys(SHAPES) as ChangeName[]

/** A repository whose `HEAD` is the change. */
export interface Change {
  name: ChangeName
  dir: string
  /** As git counts it. */
  summary: string
  paths: string[]
  linesPerFile: number
  firstChangedLine: number
}

function pathOf(file: number) {
  const [folder, name] = [Math.floor(file / 15), file].map((number) => `${number}`.padStart(4, '0'))
  return `src/area-${folder}/service-${name}.ts`
}

function textOf({ files, functions, hunks, linesPerSide }: Shape, file: number, isEdited: boolean) {
  const spacing = functions / hunks
  const lines = Array.from({ length: functions }, (_, index) => {
    const seed = file * functions + index
    if (!isEdited || index % spacing !== 0) return functionLines(seed)
    const hunk = seed / spacing
    const grows = linesPerSide > 1 && hunk % 3 === 0
    const remark = hunk === files * hunks - 1 ? LAST_CHANGE : undefined
    return functionLines(seed, { removed: linesPerSide, added: linesPerSide + Number(grows), remark })
  })
  return `${lines.flat().join('\n')}\n`
}

const made = new Map<string, Change>()

export function changeNamed(name: ChangeName, scale = 1): Change {
  const key = `${name} ${scale}`
  if (!made.has(key)) made.set(key, makeChange(name, SHAPES[name](scale)))
  return made.get(key)
}

function makeChange(name: ChangeName, shape: Shape): Change {
  const repository = createRepository()
  // Otherwise git would pack a large repository in the background, during a measurement.
  repository.git('config', 'gc.auto', '0')
  const paths = Array.from({ length: shape.files }, (_, file) => pathOf(file))
  for (const isEdited of [false, true]) {
    for (const [file, path] of paths.entries()) repository.write(path, textOf(shape, file, isEdited))
    repository.commit(isEdited ? 'Read settings from the request' : 'Add the services')
  }
  const hunks = repository.git('show', '--unified=0').match(/^@@/gm).length
  const linesPerFile = shape.functions * LINES_PER_FUNCTION
  const counts = repository.git('show', '--shortstat', '--format=').trim()
  return {
    name,
    dir: repository.dir,
    summary: `${counts}, ${hunks} hunks, ${linesPerFile} lines a file`,
    paths,
    linesPerFile,
    firstChangedLine: FIRST_STATEMENT,
  }
}
