import { createEffect } from 'solid-js'
import * as z from 'zod'
import { localValue } from '../sync/local.ts'
import { createMediaQuery } from './ui/media.ts'

const chosen = localValue('stet:theme', z.enum(['light', 'dark']))
const prefersDark = createMediaQuery('(prefers-color-scheme: dark)')

export function isDark(): boolean {
  return (chosen.get() ?? (prefersDark() ? 'dark' : 'light')) === 'dark'
}

/** Switching back to what the system has forgets the choice, so the app follows the system again. */
export function toggleTheme(): void {
  const toDark = !isDark()
  const theme = toDark ? 'dark' : 'light'
  chosen.set(toDark === prefersDark() ? undefined : theme)
}

export function applyTheme(): void {
  createEffect(() => {
    document.documentElement.dataset.theme = isDark() ? 'dark' : 'light'
  })
}
