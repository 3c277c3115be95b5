import type { Command } from 'commander'
import { VERSION } from '../installation.ts'
import { briefCommand } from './brief.ts'
import { command } from './context.ts'
import { deleteCommand } from './delete.ts'
import { exportCommand } from './export.ts'
import { importCommand } from './import.ts'
import { markCommand } from './mark.ts'
import { marksCommand } from './marks.ts'
import { newCommand } from './new.ts'
import { openCommand } from './open.ts'
import { packCommand } from './pack.ts'
import { refreshCommand } from './refresh.ts'
import { revokeCommand } from './revoke.ts'
import { roomsCommand } from './rooms.ts'
import { submitCommand } from './submit.ts'
import { TARGETS_HELP } from './target-options.ts'
import { verbsCommand } from './verbs.ts'

export function createProgram(): Command {
  const program = command('stet', 'Review code and prose together, and submit one brief.')
    .usage('[command] [target] [options]')
    .version(VERSION)
    // Otherwise a mark's text such as "--version" would be taken for the program's own option.
    .enablePositionalOptions()
    .addHelpText('after', TARGETS_HELP)
    .addCommand(openCommand(), { isDefault: true })
  const others = [
    newCommand,
    refreshCommand,
    roomsCommand,
    markCommand,
    marksCommand,
    briefCommand,
    submitCommand,
    packCommand,
    verbsCommand,
    exportCommand,
    importCommand,
    revokeCommand,
    deleteCommand,
  ]
  for (const create of others) program.addCommand(create())
  return program
}
