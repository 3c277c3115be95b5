import { git, gitFailure, tryGit } from './run.ts'

export interface ObjectInfo {
  readonly id: string
  readonly type: string
  readonly size: number
}

/**
 * Looks up any number of names, such as `main^{commit}` or `HEAD:README.md`, in one process.
 * Names that are unknown or ambiguous are left out.
 */
export async function findObjects(root: string, names: Iterable<string>): Promise<Map<string, ObjectInfo>> {
  const asked = [...new Set(names)].filter((name) => !/[\0\r\n]/.test(name))
  const found = new Map<string, ObjectInfo>()
  if (asked.length === 0) return found
  // A few names, like `@{upstream}` without one, make git give up. What it answered until then still holds.
  const { stdout } = await tryGit(root, {
    args: ['cat-file', '--batch-check', '--buffer'],
    input: asLines(asked),
  })
  const answers = stdout.toString().split('\n')
  asked.forEach((name, index) => {
    const info = parseHeader(answers[index] ?? '')
    if (info) found.set(name, info)
  })
  return found
}

/** Reads any number of objects by their full ids, in one process. */
export async function readObjects(root: string, ids: Iterable<string>): Promise<Map<string, Buffer>> {
  const asked = [...new Set(ids)]
  const contents = new Map<string, Buffer>()
  if (asked.length === 0) return contents
  const purpose = 'read the contents of a file'
  const output = await git(root, purpose, {
    args: ['cat-file', '--batch', '--buffer'],
    input: asLines(asked),
  })
  let offset = 0
  for (const id of asked) {
    const start = output.indexOf('\n', offset) + 1
    const info = parseHeader(output.toString('latin1', offset, start - 1))
    if (!info) throw gitFailure(purpose, '')
    contents.set(id, output.subarray(start, start + info.size))
    offset = start + info.size + 1
  }
  return contents
}

function parseHeader(line: string): ObjectInfo | undefined {
  const [, id, type, size] = /^([0-9a-f]{40,64}) (\w+) (\d+)$/.exec(line) ?? []
  return id && type ? { id, type, size: Number(size) } : undefined
}

function asLines(names: readonly string[]): string {
  return `${names.join('\n')}\n`
}
