import { CommanderError } from 'commander'
import { StetError } from '../../src/core/errors.ts'
import { reportError } from './output.ts'
import { createProgram } from './program.ts'

// `stet brief | head` closes the pipe early, which is no failure.
process.stdout.on('error', (error: NodeJS.ErrnoException) => {
  if (error.code !== 'EPIPE') throw error
})

try {
  await createProgram().parseAsync()
} catch (error) {
  if (error instanceof CommanderError) {
    process.exitCode = error.exitCode
  } else {
    reportError(error)
    process.exitCode = error instanceof StetError && error.kind === 'unreachable' ? 2 : 1
  }
}
