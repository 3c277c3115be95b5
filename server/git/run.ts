import { spawn } from 'node:child_process'
import { dirname } from 'node:path'
import { StetError } from '../../src/core/errors.ts'

export interface GitCall {
  readonly args: readonly string[]
  /** Settings that override the user's, for this call. */
  readonly config?: Readonly<Record<string, string | number | boolean>>
  /** An undefined value removes the variable. */
  readonly env?: NodeJS.ProcessEnv
  readonly input?: string | Uint8Array
}

export interface GitResult {
  readonly status: number | null
  readonly stdout: Buffer
  /** In English, to recognise causes by. Never shown. */
  readonly stderr: string
}

export class GitMissingError extends StetError {
  constructor() {
    super('Git is not installed, or not on the PATH.', 'Install git 2.30 or later, and try again.')
  }
}

/** Git for Windows knows this name too, and does not know Node's `os.devNull`. */
export const NOWHERE = '/dev/null'

/** A hook exports these for its own repository, and a user's shell may export the rest. */
const MISLEADING_VARIABLES =
  /^GIT_(DIR|WORK_TREE|COMMON_DIR|INDEX_FILE|PREFIX|NAMESPACE|OBJECT_DIRECTORY|ALTERNATE_OBJECT_DIRECTORIES|QUARANTINE_PATH|DIFF_OPTS|EXTERNAL_DIFF|ATTR_SOURCE|\w+_PATHSPECS)$/i

/** Windows looks for a program in the current folder first, where the change under review could put a `git.exe`. */
const SAFE_FOLDER = process.platform === 'win32' ? dirname(process.execPath) : undefined

/** Runs git, and leaves it to the caller to judge the exit status. */
export function tryGit(cwd: string, { args, config, env, input }: GitCall): Promise<GitResult> {
  const settings = Object.entries({ 'core.hooksPath': NOWHERE, ...config })
  const options = settings.flatMap(([key, value]) => ['-c', `${key}=${value}`])
  return new Promise((resolve, reject) => {
    // Git goes to the folder itself, so that ENOENT can only mean that git is missing.
    const child = spawn('git', ['-C', cwd, ...options, ...args], {
      cwd: SAFE_FOLDER,
      env: environment(env),
      windowsHide: true,
    })
    const stdout: Buffer[] = []
    const stderr: Buffer[] = []
    child.on('error', (error: NodeJS.ErrnoException) => reject(startFailure(error)))
    child.on('close', (status) =>
      resolve({ status, stdout: Buffer.concat(stdout), stderr: Buffer.concat(stderr).toString() }),
    )
    child.stdout.on('data', (chunk: Buffer) => stdout.push(chunk))
    child.stderr.on('data', (chunk: Buffer) => stderr.push(chunk))
    // Git may exit before it has read its input. Its status then tells why.
    child.stdin.on('error', () => {})
    child.stdin.end(input)
  })
}

/** Runs git and returns its output. `purpose` completes "Git could not …" if it fails. */
export async function git(cwd: string, purpose: string, call: GitCall): Promise<Buffer> {
  const result = await tryGit(cwd, call)
  if (result.status !== 0) throw gitFailure(purpose, result.stderr)
  return result.stdout
}

/** Asks git something that may have no answer. */
export async function askGit(cwd: string, ...args: string[]): Promise<string | undefined> {
  const { status, stdout } = await tryGit(cwd, { args })
  return (status === 0 && lineOf(stdout)) || undefined
}

export function lineOf(output: Buffer): string {
  return output.toString().replace(/\n$/, '')
}

const KNOWN_CAUSES: ReadonlyArray<readonly [sign: RegExp, cause: string, next: string]> = [
  [
    /dubious ownership|unsafe repository/,
    'the repository belongs to another user',
    'If you trust it, add its path to `safe.directory` in your git config.',
  ],
  [
    /must be run in a work tree/,
    'this folder has no work tree',
    'Run Stet in a checkout of the repository, or make one with `git worktree add`.',
  ],
  [/bad config|bad \w+ config value/, 'its config has a mistake', 'Run `git config --list` to find it.'],
  [/No space left|quota exceeded/i, 'the disk is full', 'Free some space, and try again.'],
  [
    /Permission denied|insufficient permission|Read-only file system/,
    'it may not read or write a file',
    'Check the permissions of the repository, or review a patch with `git diff | stet --diff -`.',
  ],
]

export function gitFailure(purpose: string, stderr: string): StetError {
  const known = KNOWN_CAUSES.find(([sign]) => sign.test(stderr))
  if (known) return new StetError(`Git could not ${purpose}, because ${known[1]}.`, known[2])
  return new StetError(`Git could not ${purpose}.`, 'Check the repository with `git status` and `git fsck`.')
}

function startFailure(error: NodeJS.ErrnoException): StetError {
  if (error.code === 'ENOENT') return new GitMissingError()
  return new StetError('Git could not be started.', 'Check that `git --version` works, and try again.')
}

function environment(overrides: NodeJS.ProcessEnv | undefined): NodeJS.ProcessEnv {
  const inherited = Object.entries(process.env).filter(([name]) => !MISLEADING_VARIABLES.test(name))
  return {
    ...Object.fromEntries(inherited),
    LC_ALL: 'C',
    // Otherwise `git status` rewrites the user's index.
    GIT_OPTIONAL_LOCKS: '0',
    GIT_TERMINAL_PROMPT: '0',
    // Otherwise git writes to a pipe one record at a time.
    GIT_FLUSH: '0',
    ...overrides,
  }
}
