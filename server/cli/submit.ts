import type { Command } from 'commander'
import { StetError } from '../../src/core/errors.ts'
import { shortHash } from '../../src/core/hash.ts'
import { countOf } from '../../src/core/words.ts'
import { submit } from '../rooms/submit.ts'
import { type BriefOptions, formatOption, preview, printBrief } from './brief.ts'
import { command, findRoom, roomOption, withContext } from './context.ts'
import { tell } from './output.ts'
import { nameOption, personFor } from './person.ts'

interface SubmitOptions extends BriefOptions {
  readonly yes?: boolean
  readonly as?: string
}

export function submitCommand(): Command {
  return command('submit', "record the pending review's brief, as the owner, and print it")
    .option('-y, --yes', 'confirm')
    .addOption(roomOption())
    .addOption(formatOption())
    .addOption(nameOption())
    .action((options: SubmitOptions, invoked: Command) =>
      withContext(invoked, async (context) => {
        if (!options.yes) {
          throw new StetError(
            'Submitting has to be confirmed.',
            'Read `stet brief`, then run `stet submit --yes`.',
          )
        }
        const room = await findRoom(context, options.room)
        const by = await personFor(context.workspace, options.as)
        const { snapshot, brief } = await preview(context, room)
        await submit(context.store, room.id, { snapshot, brief: brief.id, by }, 'owner')
        printBrief(brief, context, options)
        tell(`Submitted brief ${shortHash(brief.id)} with ${countOf(brief.items.length, 'item')}.`)
      }),
    )
}
