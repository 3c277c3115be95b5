import { StetError } from '../../errors.ts'

const MAKE_AGAIN = 'Make it again with `git diff` or `diff -u`, and save it unchanged.'

export function cutOff(place: 'in' | 'after' | 'before', path: string): StetError {
  return new StetError(
    `The patch is cut off ${place} ${path}.`,
    'Save the whole patch, with its last line end, and try again.',
  )
}

export function damaged(path: string, line: number): StetError {
  return new StetError(
    `The patch is cut off or damaged in ${path}, at line ${line} of the patch.`,
    MAKE_AGAIN,
  )
}

export function unreadableName(line: number): StetError {
  return new StetError(`The patch names no readable file at line ${line}.`, MAKE_AGAIN)
}

export function unsafePath(path: string): StetError {
  return new StetError(
    `The patch names ${path}, which is not among the project's files.`,
    "Make the patch again from the project's top folder.",
  )
}

export function notAPatch(): StetError {
  return new StetError('The patch is empty, or is not a unified diff.', MAKE_AGAIN)
}

export function combinedDiff(path: string): StetError {
  return new StetError(
    `The patch shows ${path} as a merge of several parents, which has no single old side.`,
    'Review the commit itself, or make the patch with `git diff COMMIT^ COMMIT`.',
  )
}

export function encodedMail(): StetError {
  return new StetError(
    'The patch is in a mail that is still encoded for transport.',
    'Apply it with `git am`, and review the commits.',
  )
}

export function doesNotAddUp(path: string): StetError {
  return new StetError(
    `The patch's changes to ${path} do not add up to one change.`,
    'Apply the patch and review the result, or make one diff of the whole range.',
  )
}
