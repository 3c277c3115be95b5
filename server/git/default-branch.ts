import { askGit, git } from './run.ts'
import type { Workspace } from './workspace.ts'

/** What a branch's own work is measured against. */
export interface Mainline {
  readonly label: string
  /** The tips of the default branch, here and on remotes. Whatever one of them holds is not the branch's work. */
  readonly tips: readonly string[]
}

interface Ref {
  readonly commit: string
  /** What a symbolic ref points at. */
  readonly target: string
  readonly upstream: string
}

const USUAL_NAMES = ['main', 'master', 'trunk']
const USUAL_REMOTES = ['origin', 'upstream']

/**
 * The local default branch may be behind its remote or ahead of it, so both count. On the default branch itself
 * only the remote does, which makes unpushed commits the work.
 */
export async function findMainline({ root, branch }: Workspace): Promise<Mainline | undefined> {
  const [refs, configured] = await Promise.all([listRefs(root), askGit(root, 'config', 'init.defaultBranch')])
  const names = [...namesFromRemotes(refs), ...USUAL_NAMES, ...(configured ? [configured] : [])]
  const name = names.find((candidate) => copiesOf(candidate, refs).length > 0)
  if (!name) return undefined
  const copies = copiesOf(name, refs).filter((ref) => branch === null || ref !== `refs/heads/${branch}`)
  const [first] = copies
  if (!first) return undefined
  return {
    label: name === branch ? first.replace(/^refs\/\w+\//, '') : name,
    tips: copies.flatMap((ref) => refs.get(ref)?.commit ?? []),
  }
}

function copiesOf(name: string, refs: ReadonlyMap<string, Ref>): string[] {
  const local = `refs/heads/${name}`
  const remote = remotesOf(refs).map((each) => `refs/remotes/${each}/${name}`)
  return [local, refs.get(local)?.upstream ?? '', ...remote].filter((ref) => refs.has(ref))
}

function namesFromRemotes(refs: ReadonlyMap<string, Ref>): string[] {
  return remotesOf(refs).flatMap((remote) => {
    const prefix = `refs/remotes/${remote}/`
    return refs.get(`${prefix}HEAD`)?.target.slice(prefix.length) || []
  })
}

/** The usual remotes, or else whichever the repository was cloned from. A colleague's fork is neither. */
function remotesOf(refs: ReadonlyMap<string, Ref>): string[] {
  const cloned = [...refs.keys()].flatMap((ref) => /^refs\/remotes\/([^/]+)\/HEAD$/.exec(ref)?.[1] ?? [])
  return cloned.length === 1 ? [...new Set([...USUAL_REMOTES, ...cloned])] : USUAL_REMOTES
}

async function listRefs(root: string): Promise<Map<string, Ref>> {
  const output = await git(root, 'list the branches', {
    args: [
      'for-each-ref',
      '--format=%(refname) %(objectname) %(symref) %(upstream)',
      'refs/heads',
      'refs/remotes',
    ],
  })
  const refs = new Map<string, Ref>()
  for (const line of output.toString().split('\n')) {
    const [name, commit, target = '', upstream = ''] = line.split(' ')
    if (name && commit) refs.set(name, { commit, target, upstream })
  }
  return refs
}
