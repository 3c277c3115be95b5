import { defineConfig } from 'vitest/config'
import { coveragePlaces } from './scripts/coverage/places.ts'

export default defineConfig({
  test: {
    environment: 'node',
    include: ['tests/**/*.test.ts'],
    testTimeout: 60_000,
    hookTimeout: 60_000,
    // Raw data only: scripts/coverage merges it with that of `stet` processes and the browser, and judges it.
    coverage: {
      provider: 'v8',
      exclude: ['scripts/**', 'tests/**'],
      reporter: ['json'],
      reportsDirectory: coveragePlaces('.').vitest,
      reportOnFailure: true,
    },
  },
})
