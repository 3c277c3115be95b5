import { randomUUID } from 'node:crypto'
import { mkdir, writeFile } from 'node:fs/promises'
import { join } from 'node:path'
import type { Page } from '@playwright/test'

export interface CoverageWatch {
  /** Saves what ran since the last call. Call it before a reload, a navigation or a close, which lose it. */
  flush(): Promise<void>
}

/** Call it before the page loads anything. It does nothing unless it has a folder, as under `npm test`. */
export async function watchCoverage(
  page: Page,
  folder = process.env.STET_BROWSER_COVERAGE,
): Promise<CoverageWatch> {
  if (!folder) return { flush: async () => {} }
  await mkdir(folder, { recursive: true })
  const session = await page.context().newCDPSession(page)
  await session.send('Profiler.enable')
  await session.send('Profiler.startPreciseCoverage', { callCount: true, detailed: true })
  return {
    async flush() {
      if (page.isClosed()) return
      const { result } = await session.send('Profiler.takePreciseCoverage')
      const served = result.filter((script) => script.url.startsWith('http'))
      await writeFile(join(folder, `${randomUUID()}.json`), JSON.stringify({ result: served }))
    },
  }
}
