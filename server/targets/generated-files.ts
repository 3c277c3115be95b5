import { looksGenerated, OPENING_LENGTH } from '../../src/core/change/generated.ts'
import { attributeAt, attributeOnDisk, type Verdicts } from '../git/attributes.ts'
import type { Workspace } from '../git/workspace.ts'
import type { Draft, DraftFile, DraftVersion } from './draft.ts'
import { isInside } from './paths.ts'
import type { Target } from './target.ts'

const ATTRIBUTE = 'linguist-generated'

/**
 * The paths of the files that a program wrote. A change must not be able to hide its own work, so the rules are the
 * base's, and a file counts only if each of its sides does.
 */
export async function findGenerated(
  workspace: Workspace,
  target: Target,
  draft: Draft,
): Promise<Set<string>> {
  const named = new Set(target.kind === 'files' ? target.paths : [])
  const files = draft.files.filter(({ path }) => !named.has(path))
  const declared = await declaredFor(workspace, draft, files)
  const counts = (path: string, version: DraftVersion | null): boolean =>
    !version || (declared.get(path) ?? looksGenerated(path, openingOf(version)))
  const generated = files.filter(
    (file) => counts(file.path, file.new) && counts(file.oldPath ?? file.path, file.old),
  )
  return new Set(generated.map(({ path }) => path))
}

async function declaredFor(
  { root, isRepository }: Workspace,
  { kind, base, head }: Draft,
  files: readonly DraftFile[],
): Promise<Verdicts> {
  const paths = files.flatMap(({ path, oldPath }) => [path, oldPath ?? []].flat()).filter(isInside)
  if (!isRepository || paths.length === 0) return new Map()
  if (kind === 'files') return attributeOnDisk(root, ATTRIBUTE, paths)
  return attributeAt(root, (base ?? head)?.commit ?? 'HEAD', ATTRIBUTE, paths)
}

function openingOf({ bytes, spans }: DraftVersion): string {
  const isKnown = bytes && (!spans || spans[0]?.[0] === 1)
  return isKnown ? bytes.toString('utf8', 0, OPENING_LENGTH) : ''
}
