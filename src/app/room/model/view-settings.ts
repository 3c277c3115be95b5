import { createMemo, createRoot } from 'solid-js'
import * as z from 'zod'
import { localValue } from '../../../sync/local.ts'

const Settings = z.object({
  split: z.boolean().catch(false),
  wrap: z.boolean().catch(true),
  ignoreWhitespace: z.boolean().catch(false),
  renderProse: z.boolean().catch(true),
})
export type ViewSettings = z.infer<typeof Settings>

const stored = localValue('stet:view', Settings)

/** How this person likes to read, in every room. */
export const viewSettings = createRoot(() =>
  createMemo((): ViewSettings => stored.get() ?? Settings.parse({})),
)

export function toggleSetting(name: keyof ViewSettings): void {
  stored.set({ ...viewSettings(), [name]: !viewSettings()[name] })
}
