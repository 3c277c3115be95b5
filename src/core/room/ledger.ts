import type * as Y from 'yjs'
import * as z from 'zod'
import { StetError } from '../errors.ts'
import { Hash, hashJson } from '../hash.ts'
import { Id } from '../id.ts'
import { Person } from '../marks/person.ts'
import { VerbPack } from '../verbs/pack.ts'

const LEDGER_VERSION = 1

const RevisionEntry = z.object({ id: Hash, title: z.string(), createdAt: z.number() })
export type RevisionEntry = z.infer<typeof RevisionEntry>

export const Submission = z.object({
  /** The id of the brief, which is one of the room's blobs. */
  brief: Hash,
  revision: Hash,
  /** Each mark that the brief carries, with the digest that it had. */
  marks: z.array(z.tuple([Id, Hash])),
  items: z.int(),
  by: Person,
  /** Only the owner lets a brief reach an agent, so a reviewer's starts out unapproved. */
  approved: z.boolean(),
  createdAt: z.number(),
})
export type Submission = z.infer<typeof Submission>

const Header = z.object({
  /** What the room is called, such as `shop · fix-totals`. */
  name: z.string(),
  pack: VerbPack,
})
type Header = z.infer<typeof Header>

/** The Yjs document that only the server writes, read at one moment. */
export interface Ledger extends Header {
  readonly packId: Hash
  /** Oldest first. An id recurs when a change was made and then taken back. */
  readonly revisions: readonly RevisionEntry[]
  readonly latest: RevisionEntry
  readonly known: ReadonlySet<Hash>
  /** Oldest first. */
  readonly submissions: readonly Submission[]
  /** The digest of each mark in its latest submission. */
  readonly sent: ReadonlyMap<Id, Hash>
}

/** Undefined until the document has arrived. */
export function readLedger(doc: Y.Doc): Ledger | undefined {
  const header = doc.getMap('header')
  if (Number(header.get('version')) > LEDGER_VERSION) {
    throw new StetError('A newer version of Stet wrote this room.', 'Update Stet to open it.')
  }
  const revisions = z.array(RevisionEntry).parse(doc.getArray('revisions').toArray())
  const latest = revisions.at(-1)
  if (!latest) return undefined
  const { name, pack } = Header.parse(header.toJSON())
  const submissions = z.array(Submission).parse(doc.getArray('submissions').toArray())
  return {
    name,
    pack,
    packId: hashJson(pack),
    revisions,
    latest,
    known: new Set(revisions.map(({ id }) => id)),
    submissions,
    sent: new Map(submissions.flatMap(({ marks }) => marks)),
  }
}

export function startLedger(doc: Y.Doc, { name, pack }: Header, first: RevisionEntry): void {
  const header = doc.getMap('header')
  header.set('version', LEDGER_VERSION)
  header.set('name', name)
  writePack(doc, pack)
  writeRevision(doc, first)
}

export function writePack(doc: Y.Doc, pack: VerbPack): void {
  doc.getMap('header').set('pack', pack)
}

export function writeRevision(doc: Y.Doc, revision: RevisionEntry): void {
  doc.getArray('revisions').push([revision])
}

export function writeSubmission(doc: Y.Doc, submission: Submission): void {
  doc.getArray('submissions').push([submission])
}
