import { type Command, InvalidArgumentError, Option } from 'commander'
import { fileAt, type Revision } from '../../src/core/change/revision.ts'
import type { Lines } from '../../src/core/change/source-text.ts'
import { describeIssue, messageOf, StetError } from '../../src/core/errors.ts'
import type { Id } from '../../src/core/id.ts'
import { MarkRequest, resolveRequest } from '../../src/core/marks/request.ts'
import { type NewMark, Reviewer } from '../../src/core/marks/reviewer.ts'
import { countOf } from '../../src/core/words.ts'
import type { Workspace } from '../git/workspace.ts'
import { changeReview } from '../rooms/documents.ts'
import { type Reading, readRoom } from '../rooms/reading.ts'
import { decodeSavedText } from '../saved-text.ts'
import { pathFromRoot } from '../targets/paths.ts'
import { command, findRoom, readInput, roomOption, withContext } from './context.ts'
import { print, printJson } from './output.ts'
import { nameOption, personFor } from './person.ts'

const FIELD_FLAGS = ['file', 'lines', 'side', 'verb', 'text', 'replace']

interface MarkOptions extends Omit<MarkRequest, 'columns'> {
  readonly from?: string
  readonly room?: string
  readonly as?: string
}

function parseLines(typed: string): Lines {
  const [, first, last = first] = /^(\d+)(?:\s*(?:[-–:,]|\.\.)\s*(\d+))?$/.exec(typed.trim()) ?? []
  if (first === undefined) throw new InvalidArgumentError('Write a line as 7, or a range as 7-9.')
  return [Number(first), Number(last)]
}

async function requestsIn(from: string, workspace: Workspace): Promise<unknown[]> {
  const name = from === '-' ? 'Standard input' : from
  const text = decodeSavedText(await readInput(from, workspace), name)
  try {
    const json: unknown = JSON.parse(text)
    return Array.isArray(json) ? json : [json]
  } catch (error) {
    throw new StetError(`${name} is not JSON (${messageOf(error)}).`, 'Give an array of {file, lines, text}.')
  }
}

function requestFromFlags(options: MarkOptions, workspace: Workspace, revision: Revision): MarkRequest {
  const { file, lines, side, verb, text, replace } = options
  if ([file, lines, verb, text, replace].every((flag) => flag === undefined)) {
    throw new StetError('No mark is given.', 'Use --file, --lines and --text, or --from FILE.')
  }
  // A flag's path is read as the shell would, from the current folder, and failing that from the root.
  const nearby = file && pathFromRoot(workspace, file)
  return { file: nearby && fileAt(revision, nearby) ? nearby : file, lines, side, verb, text, replace }
}

async function resolveAll(requests: readonly unknown[], reading: Reading): Promise<NewMark[]> {
  const marks: NewMark[] = []
  for (const [index, request] of requests.entries()) {
    try {
      const parsed = MarkRequest.safeParse(request)
      if (!parsed.success) throw new StetError(`${describeIssue(parsed.error)}.`, 'See `stet mark --help`.')
      marks.push(await resolveRequest(parsed.data, reading.ledger.pack, reading))
    } catch (error) {
      if (!(error instanceof StetError) || requests.length === 1) throw error
      throw new StetError(`Mark ${index + 1}: ${error.message}`, `${error.next} No mark was added.`)
    }
  }
  return marks
}

export function markCommand(): Command {
  return command('mark', 'add marks: all of them, or none')
    .addOption(
      new Option(
        '--from <file>',
        'a JSON array of {file, lines: [first, last], side, verb, text, replace}; "-" reads standard input',
      ).conflicts(FIELD_FLAGS),
    )
    .option('--file <path>', 'the file (without it, the whole review is marked)')
    .option('--lines <range>', 'such as 7 or 7-9 (without it, the whole file is marked)', parseLines)
    .addOption(
      new Option('--side <side>', 'the side that the lines are on (default: new)').choices(['old', 'new']),
    )
    .option('--verb <verb>', "a verb's id or emoji (default: the pack's default verb)")
    .option('--text <text>', 'the comment, in Markdown')
    .option('--replace <text>', 'the exact text for those lines; "" removes them')
    .addOption(roomOption())
    .addOption(nameOption())
    .action((options: MarkOptions, invoked: Command) =>
      withContext(invoked, async (context) => {
        const { store, workspace } = context
        const room = await findRoom(context, options.room)
        const listed = options.from === undefined ? undefined : await requestsIn(options.from, workspace)
        const reading = await readRoom(store, room.id)
        const marks = await resolveAll(
          listed ?? [requestFromFlags(options, workspace, reading.revision)],
          reading,
        )
        const reviewer = new Reviewer(reading.review, await personFor(workspace, options.as))
        let ids: Id[] = []
        await changeReview(store, room.id, reading.review, () => {
          ids = marks.map((mark) => reviewer.add(mark).id)
        })
        if (context.json) printJson({ marks: ids })
        else print(`Added ${countOf(ids.length, 'mark')}.`)
      }),
    )
}
