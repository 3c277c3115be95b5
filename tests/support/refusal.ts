import { expect } from 'vitest'
import type { Stet } from './stet.ts'

/** A command fails with one line on standard error that it meant to write, and prints no result. */
export async function expectRefusal(
  stet: Stet,
  args: string[],
  message: RegExp,
  input?: string | Uint8Array,
) {
  const { status, stdout, stderr } = await stet.run(args, input)
  expect(stderr).toMatch(message)
  expect(stderr).not.toContain('unexpectedly')
  expect({ status, stdout, lines: stderr.trimEnd().split('\n').length }).toEqual({
    status: 1,
    stdout: '',
    lines: 1,
  })
}
