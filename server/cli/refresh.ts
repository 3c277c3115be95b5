import type { Command } from 'commander'
import { command, findRoom, roomOption, withContext } from './context.ts'
import { print, printJson } from './output.ts'
import { revisionJson, summarize } from './revision-summary.ts'

export function refreshCommand(): Command {
  return command('refresh', "read the room's target again, as a new revision")
    .addOption(roomOption())
    .action((options: { room?: string }, invoked: Command) =>
      withContext(invoked, async (context) => {
        const room = await findRoom(context, options.room)
        const { revision, changed } = await context.runner.refresh(room, context.runner.targetOf(room))
        if (context.json) printJson({ ...revisionJson(room.id, revision), changed })
        else print(changed ? `New revision: ${summarize(revision)}` : 'Nothing has changed.')
      }),
    )
}
