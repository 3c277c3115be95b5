import { CommanderError } from 'commander'
import { StetError } from '../../src/core/errors.ts'
import { outputFailed, reportError } from './output.ts'
import { runProgram } from './program.ts'

// `stet brief | head` closes the pipe early, which is no failure.
process.stdout.on('error', (error: NodeJS.ErrnoException) => {
  if (error.code === 'EPIPE') return
  reportError(outputFailed())
  process.exitCode = 1
})

try {
  await runProgram(process.argv.slice(2))
} catch (error) {
  if (error instanceof CommanderError) {
    process.exitCode = error.exitCode
  } else {
    reportError(error)
    process.exitCode = error instanceof StetError && error.kind === 'unreachable' ? 2 : 1
  }
}
