import { execFileSync } from 'node:child_process'
import { mkdirSync, mkdtempSync, readdirSync, realpathSync, rmSync, writeFileSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { dirname, join } from 'node:path'

export interface Repository {
  /** The real path of the work tree's top. */
  readonly dir: string
  /** Makes the folders on the way, too. */
  write(path: string, content: string | Uint8Array): void
  remove(path: string): void
  /** Commits the whole work tree, and returns the commit's id. */
  commit(message: string): string
  /** Returns what git printed, without the last line end. */
  git(...args: string[]): string
  /** Returns exactly what git printed, as a patch needs it. */
  gitBytes(...args: string[]): Buffer
}

const ROOT_PREFIX = 'stet-test-'
let root: string | undefined

/** A new empty folder, by its real path. It is removed after the process ends. */
export function temporaryDirectory(): string {
  root ??= createRoot()
  return mkdtempSync(join(root, 'dir-'))
}

/** A repository on `main` with no commit yet. `initOptions` go to `git init`. */
export function createRepository(...initOptions: string[]): Repository {
  const repository = repositoryAt(temporaryDirectory())
  repository.git('init', '--quiet', '--initial-branch=main', ...initOptions)
  repository.git('config', 'user.name', 'Ada Lovelace')
  repository.git('config', 'user.email', 'ada@example.com')
  repository.git('config', 'core.autocrlf', 'false')
  return repository
}

export function cloneRepository(source: string, ...cloneOptions: string[]): Repository {
  const repository = repositoryAt(temporaryDirectory())
  repository.git('clone', '--quiet', ...cloneOptions, source, '.')
  return repository
}

export function repositoryAt(dir: string): Repository {
  const gitBytes = (...args: string[]): Buffer =>
    execFileSync('git', args, { cwd: dir, env: isolatedEnvironment(), stdio: 'pipe', maxBuffer: Infinity })
  const git = (...args: string[]): string => String(gitBytes(...args)).replace(/\n$/, '')
  return {
    dir,
    git,
    gitBytes,
    write(path, content) {
      mkdirSync(dirname(join(dir, path)), { recursive: true })
      writeFileSync(join(dir, path), content)
    },
    remove(path) {
      rmSync(join(dir, path), { recursive: true })
    },
    commit(message) {
      git('add', '--all')
      git('commit', '--quiet', '--allow-empty', '--message', message)
      return git('rev-parse', 'HEAD')
    },
  }
}

/** Hides the machine's git config, and fixes author and date so that commit ids repeat. */
function isolatedEnvironment(): NodeJS.ProcessEnv {
  const inherited = Object.entries(process.env).filter(([name]) => !name.startsWith('GIT_'))
  return {
    ...Object.fromEntries(inherited),
    HOME: root,
    XDG_CONFIG_HOME: root,
    GIT_CONFIG_NOSYSTEM: '1',
    GIT_AUTHOR_NAME: 'Ada Lovelace',
    GIT_AUTHOR_EMAIL: 'ada@example.com',
    GIT_AUTHOR_DATE: '2024-01-01T12:00:00Z',
    GIT_COMMITTER_NAME: 'Ada Lovelace',
    GIT_COMMITTER_EMAIL: 'ada@example.com',
    GIT_COMMITTER_DATE: '2024-01-01T12:00:00Z',
  }
}

function createRoot(): string {
  const parent = realpathSync.native(tmpdir())
  // A test runner may end a worker without an `exit` event, so each process also clears up after the dead.
  for (const name of readdirSync(parent)) {
    const owner = name.match(`^${ROOT_PREFIX}(\\d+)-`)?.[1]
    if (owner && !isRunning(Number(owner))) discard(join(parent, name))
  }
  const created = mkdtempSync(join(parent, `${ROOT_PREFIX}${process.pid}-`))
  process.once('exit', () => discard(created))
  return created
}

function isRunning(pid: number): boolean {
  try {
    return process.kill(pid, 0)
  } catch (error) {
    return (error as NodeJS.ErrnoException).code !== 'ESRCH'
  }
}

function discard(dir: string): void {
  try {
    rmSync(dir, { recursive: true, force: true, maxRetries: 3 })
  } catch {
    // Another process is removing it too, or the next one will.
  }
}
