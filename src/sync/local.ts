import { type Accessor, createSignal } from 'solid-js'
import type * as z from 'zod'
import type { Id } from '../core/id.ts'

/** The name of something that this device keeps for a room, in `localStorage` or IndexedDB. */
export function roomKey(room: Id, name: string): string {
  return `stet:${room}:${name}`
}

/** Undefined when it is absent or unreadable, and when the browser forbids storage. */
export function readLocal<T>(key: string, schema: z.ZodType<T>): T | undefined {
  try {
    return schema.safeParse(JSON.parse(localStorage.getItem(key) ?? '')).data
  } catch {
    return undefined
  }
}

/** `undefined` removes the key. False when the browser would not store it. */
export function writeLocal(key: string, value: unknown): boolean {
  try {
    if (value === undefined) localStorage.removeItem(key)
    else localStorage.setItem(key, JSON.stringify(value))
    return true
  } catch {
    return false
  }
}

export function localKeys(prefix: string): string[] {
  try {
    return Object.keys(localStorage).filter((key) => key.startsWith(prefix))
  } catch {
    return []
  }
}

export interface LocalValue<T> {
  readonly get: Accessor<T | undefined>
  /** False when the value will not outlast this page. */
  set(value: T | undefined): boolean
}

/** A small value that outlasts a reload, and is the same in every tab. It lives as long as the page. */
export function localValue<T>(key: string, schema: z.ZodType<T>): LocalValue<T> {
  const [get, set] = createSignal(readLocal(key, schema))
  window.addEventListener('storage', (event) => {
    if (event.key === key) set(() => readLocal(key, schema))
  })
  return {
    get,
    set(value) {
      const isStored = writeLocal(key, value)
      set(() => value)
      return isStored
    },
  }
}
