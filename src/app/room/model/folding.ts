import { createSignal } from 'solid-js'
import type { SideLines } from '../../../core/change/row-layout.ts'

/** What the reader has opened and closed. It is kept here because files are drawn only while they are near. */
export interface Folding {
  unfolded(path: string): readonly SideLines[]
  unfold(path: string, lines: SideLines): void
  isCollapsed(path: string): boolean
  setCollapsed(path: string, isCollapsed: boolean): void
}

const NONE: readonly SideLines[] = []

export function createFolding(startsCollapsed: (path: string) => boolean): Folding {
  const [unfolded, setUnfolded] = createSignal<ReadonlyMap<string, readonly SideLines[]>>(new Map())
  const [collapsed, setCollapsed] = createSignal<ReadonlyMap<string, boolean>>(new Map())
  return {
    unfolded: (path) => unfolded().get(path) ?? NONE,
    unfold: (path, lines) =>
      setUnfolded((files) => new Map(files).set(path, [...(files.get(path) ?? []), lines])),
    isCollapsed: (path) => collapsed().get(path) ?? startsCollapsed(path),
    setCollapsed: (path, isCollapsed) => setCollapsed((files) => new Map(files).set(path, isCollapsed)),
  }
}
