import { onCleanup } from 'solid-js'
import { type FileChange, fileAt } from '../../core/change/revision.ts'
import { offeredVerbs } from '../../core/verbs/pack.ts'
import { toggleTheme } from '../theme.ts'
import { isTyping, shortcutOf } from '../ui/keys.tsx'
import { showToast } from '../ui/toast.tsx'
import { copyLinkToLines } from './model/links.ts'
import { goToNews, stepCard, stepFile, toggleViewed } from './model/navigation.ts'
import type { Panel, Room } from './model/room.ts'

export interface Command {
  readonly label: string
  readonly shortcut: string
  readonly group: 'Marking' | 'Moving' | 'Room'
  /** A viewer does not have it. */
  readonly writes?: boolean
  run(room: Room): void
}

function withFile({ attention, revision }: Room, action: (file: FileChange) => void): void {
  const file = fileAt(revision(), attention.target()?.path ?? attention.file() ?? '') ?? revision().files[0]
  if (file) action(file)
}

function copyLink(room: Room): void {
  const target = room.attention.target()
  if (target) void copyLinkToLines(room, target)
  else showToast({ text: 'Select some text first, or put the caret on a line.' })
}

function toggleDone({ acting, people, replica, ledger }: Room): void {
  acting.asMe((person) => replica.review.progress.setDone(person, ledger(), !people.amDone()))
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
  commentOnFile: marking('Mark file', 'Shift+F', (room) =>
    withFile(room, ({ path }) => room.marking.commentOnFile(path)),
  ),
  commentOnReview: marking('Mark the whole review', 'Shift+R', (room) => room.marking.commentOnReview()),
  undo: marking('Undo', 'Mod+Z', (room) => room.acting.undo()),
  redo: marking('Redo', 'Mod+Shift+Z', (room) => room.acting.redo()),

  nextFile: moving('Next file', 'j', (room) => stepFile(room, 1)),
  previousFile: moving('Previous file', 'k', (room) => stepFile(room, -1)),
  nextMark: moving('Next mark', 'n', (room) => stepCard(room, 1)),
  previousMark: moving('Previous mark', 'p', (room) => stepCard(room, -1)),
  collapse: moving('Collapse or expand file', 'z', (room) =>
    withFile(room, ({ path }) => room.folding.setCollapsed(path, !room.folding.isCollapsed(path))),
  ),
  viewed: moving('Viewed', 'v', (room) => withFile(room, (file) => toggleViewed(room, file))),
  news: moving('Next new mark', 'u', goToNews),
  clearNews: moving('Mark all as seen', 'Shift+U', (room) => room.news.clear()),
  files: moving('Files', '1', (room) => showPanel(room, 'files')),
  marks: moving('Marks', '2', (room) => showPanel(room, 'marks')),
  briefs: moving('Briefs', '3', (room) => showPanel(room, 'briefs')),

  submit: inRoom('Submit', 'Shift+S', (room) => room.openSheet('submit'), true),
  discard: inRoom('Discard', 'Shift+X', (room) => room.openSheet('discard'), true),
  share: inRoom('Share', 'Shift+L', (room) => room.openSheet('share')),
  copyLink: inRoom('Copy a link to the lines', 'Shift+Y', copyLink),
  people: inRoom('People', 'Shift+P', (room) => room.openSheet('people')),
  summon: inRoom('Bring everyone here', 'Shift+B', (room) => room.following.bringEveryoneHere(), true),
  done: inRoom('I am done', 'Shift+D', toggleDone, true),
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
      room.following.follow(undefined)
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
