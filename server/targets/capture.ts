import { StetError } from '../../src/core/errors.ts'
import { pinCommits } from '../git/pins.ts'
import type { Workspace } from '../git/workspace.ts'
import { assemble, type Capture } from './assemble.ts'
import type { Draft } from './draft.ts'
import { readCommit, readRange } from './history.ts'
import { loadPatchFile, readPatchBytes } from './patch.ts'
import { readPlainFiles } from './plain-files.ts'
import { describeTarget, requireRepository, type Target } from './target.ts'
import { readStaged, readWork } from './work.ts'

export type { Capture }

/** Reads a target as it is now. The same content gives the same id, and the user's checkout stays as it was. */
export async function captureRevision(
  workspace: Workspace,
  target: Target,
  readStdin: () => Promise<Uint8Array>,
): Promise<Capture> {
  const draft = await readTarget(workspace, target, readStdin)
  if (draft.files.length === 0) throw nothingToReview(target)
  const commits = [draft.base, draft.head].flatMap((endpoint) => endpoint?.commit ?? [])
  const [, capture] = await Promise.all([
    commits.length > 0 && pinCommits(workspace.root, commits),
    assemble(workspace, target, draft),
  ])
  return capture
}

async function readTarget(
  workspace: Workspace,
  target: Target,
  readStdin: () => Promise<Uint8Array>,
): Promise<Draft> {
  if (target.kind === 'files') return readPlainFiles(workspace.root, target.paths)
  if (target.kind === 'patch') {
    const bytes = await (target.file === null ? readStdin() : loadPatchFile(workspace.root, target.file))
    return readPatchBytes(workspace, bytes)
  }
  requireRepository(workspace)
  switch (target.kind) {
    case 'work':
      return readWork(workspace)
    case 'staged':
      return readStaged(workspace)
    case 'commit':
      return readCommit(workspace.root, target.ref)
    case 'range':
      return readRange(workspace.root, target)
  }
}

function nothingToReview(target: Target): StetError {
  switch (target.kind) {
    case 'work':
      return new StetError(
        'There is no work in progress, and the last commit changes nothing.',
        'Name a commit, a range or files to review.',
      )
    case 'staged':
      return new StetError(
        'Nothing is staged.',
        'Stage changes with `git add`, or run `stet` without --staged.',
      )
    case 'files':
      return new StetError(
        `There are no files in ${target.paths.join(', ')}.`,
        'Name a folder that has some.',
      )
    default:
      return new StetError(`There are no changes in ${describeTarget(target)}.`, 'Review another target.')
  }
}
