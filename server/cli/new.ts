import type { Command } from 'commander'
import { DEFAULT_PACK } from '../packs/load.ts'
import { command, withContext } from './context.ts'
import { print, printJson } from './output.ts'
import { revisionJson, summarize } from './revision-summary.ts'
import { readTarget, type TargetOptions, takesTarget } from './target-options.ts'

export function newCommand(): Command {
  return takesTarget(command('new', 'make a room, and exit')).action(
    (operands: string[], options: TargetOptions, invoked: Command) =>
      withContext(invoked, async ({ runner, workspace, json }) => {
        const target = await readTarget(workspace, operands, options)
        const { room, revision } = await runner.create(target, options.pack ?? DEFAULT_PACK)
        if (json) printJson(revisionJson(room.id, revision))
        else print(`Made room ${room.id}: ${summarize(revision)}`)
      }),
  )
}
