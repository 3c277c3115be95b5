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

function createProgram(): Command {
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

export async function runProgram(args: readonly string[]): Promise<void> {
  const program = createProgram()
  // After `--` every word is a path, but commander would look there for a command's name too.
  const dashes = args.indexOf('--')
  const isOpen =
    dashes !== -1 && !program.commands.some((known) => args.slice(0, dashes).includes(known.name()))
  await program.parseAsync(isOpen ? ['open', ...args] : args, { from: 'user' })
}
