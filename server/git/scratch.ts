import { mkdtemp, rm } from 'node:fs/promises'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { StetError } from '../../src/core/errors.ts'

/** Lends `use` an empty folder that only this user can read. */
export async function withScratchFolder<T>(use: (folder: string) => Promise<T>): Promise<T> {
  let folder: string | undefined
  try {
    folder = await mkdtemp(join(tmpdir(), 'stet-'))
    return await use(folder)
  } catch (error) {
    if (!(error instanceof Error && 'syscall' in error)) throw error
    throw new StetError(
      `Stet could not write a temporary file in ${tmpdir()}.`,
      'Check that the folder exists, is writable and has space.',
      'storage',
    )
  } finally {
    if (folder) await rm(folder, { recursive: true, force: true, maxRetries: 3 })
  }
}
