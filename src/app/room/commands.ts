import { onCleanup } from 'solid-js'
import { offeredVerbs } from '../../core/verbs/pack.ts'
import { toggleTheme } from '../theme.ts'
import { isTyping, shortcutOf } from '../ui/keys.tsx'
import { stepCard, stepFile } from './model/navigation.ts'
import type { Panel, Room } from './model/room.ts'

export interface Command {
  readonly label: string
  readonly shortcut: string
  readonly group: 'Marking' | 'Moving' | 'Room'
  /** A viewer does not have it. */
  readonly writes?: boolean
  run(room: Room): void
}

function withFile({ attention, revision }: Room, action: (path: string) => void): void {
  const path = attention.target()?.path ?? attention.file() ?? revision().files[0]?.path
  if (path !== undefined) action(path)
}

function showPanel(room: Room, panel: Panel): void {
  room.showPanel(panel)
  room.setDrawerOpen(true)
  document.querySelector<HTMLElement>('.sidebar [aria-selected="true"]')?.focus()
}

function marking(label: string, shortcut: string, run: Command['run']): Command {
  return { label, shortcut, run, group: 'Marking', writes: true }
}

function moving(label: string, shortcut: string, run: Command['run']): Command {
  return { label, shortcut, run, group: 'Moving' }
}

function inRoom(label: string, shortcut: string, run: Command['run'], writes = false): Command {
  return { label, shortcut, run, group: 'Room', writes }
}

/** Every action that is not about one card. Buttons, keys and the sheet of keys all come from here. */
export const COMMANDS = {
  comment: marking('Comment', 'c', (room) => room.marking.comment()),
  suggest: marking('Suggest', 's', (room) => room.marking.suggest()),
  commentOnFile: marking('Mark file', 'Shift+F', (room) => withFile(room, room.marking.commentOnFile)),
  commentOnReview: marking('Mark the whole review', 'Shift+R', (room) => room.marking.commentOnReview()),
  undo: marking('Undo', 'Mod+Z', (room) => room.acting.undo()),
  redo: marking('Redo', 'Mod+Shift+Z', (room) => room.acting.redo()),

  nextFile: moving('Next file', 'j', (room) => stepFile(room, 1)),
  previousFile: moving('Previous file', 'k', (room) => stepFile(room, -1)),
  nextMark: moving('Next mark', 'n', (room) => stepCard(room, 1)),
  previousMark: moving('Previous mark', 'p', (room) => stepCard(room, -1)),
  collapse: moving('Collapse or expand file', 'z', (room) =>
    withFile(room, (path) => room.folding.setCollapsed(path, !room.folding.isCollapsed(path))),
  ),
  files: moving('Files', '1', (room) => showPanel(room, 'files')),
  marks: moving('Marks', '2', (room) => showPanel(room, 'marks')),
  briefs: moving('Briefs', '3', (room) => showPanel(room, 'briefs')),

  submit: inRoom('Submit', 'Shift+S', (room) => room.openSheet('submit'), true),
  discard: inRoom('Discard', 'Shift+X', (room) => room.openSheet('discard'), true),
  share: inRoom('Share', 'Shift+L', (room) => room.openSheet('share')),
  rename: inRoom('Change your name', 'Shift+N', (room) => room.openSheet('name')),
  theme: inRoom('Switch between light and dark', 'Shift+T', toggleTheme),
  keys: inRoom('Keys', '?', (room) => room.openSheet('keys')),
} satisfies Record<string, Command>

export function commandsFor({ canWrite }: Room): Command[] {
  return Object.values(COMMANDS).filter(({ writes }) => canWrite || !writes)
}

function actionFor(room: Room, shortcut: string): (() => void) | undefined {
  if (shortcut === 'Escape') {
    return () => {
      room.attention.clearSelection()
      room.setDrawerOpen(false)
    }
  }
  // A verb's key counts only over a selection, so a stray key makes no mark, and a pack may use any key.
  const verbs = room.canWrite && room.attention.selection() ? offeredVerbs(room.ledger().pack) : []
  const verb = verbs.find(({ key }) => shortcut === (key === key.toLowerCase() ? key : `Shift+${key}`))
  if (verb) return () => room.marking.apply(verb.id)
  const command = commandsFor(room).find((candidate) => candidate.shortcut === shortcut)
  return command && (() => command.run(room))
}

export function listenForKeys(room: Room): void {
  const onKeyDown = (event: KeyboardEvent): void => {
    if (event.defaultPrevented || isTyping(event) || document.querySelector('dialog[open], [role="menu"]'))
      return
    const action = actionFor(room, shortcutOf(event))
    if (!action) return
    event.preventDefault()
    action()
  }
  window.addEventListener('keydown', onKeyDown)
  onCleanup(() => window.removeEventListener('keydown', onKeyDown))
}
