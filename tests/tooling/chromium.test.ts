import { writeFileSync } from 'node:fs'
import { delimiter, join } from 'node:path'
import { expect, it } from 'vitest'
import { findChromium } from '../support/chromium.ts'
import { temporaryDirectory } from '../support/repository.ts'

it('finds Chromium on the PATH, unless the setting names another', () => {
  const folder = temporaryDirectory()
  const onPath = join(folder, 'chromium-browser')
  writeFileSync(onPath, '')
  const PATH = [temporaryDirectory(), folder].join(delimiter)
  expect(findChromium({ PATH })).toBe(onPath)
  expect(findChromium({ PATH, STET_CHROMIUM: process.execPath })).toBe(process.execPath)
})

it('refuses a setting that names nothing, and does not quietly use another browser', () => {
  expect(() => findChromium({ STET_CHROMIUM: join(temporaryDirectory(), 'absent') })).toThrow(
    'does not exist',
  )
})
