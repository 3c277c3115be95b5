import ChevronDown from 'lucide-solid/icons/chevron-down'
import ChevronRight from 'lucide-solid/icons/chevron-right'
import MessageSquarePlus from 'lucide-solid/icons/message-square-plus'
import Square from 'lucide-solid/icons/square'
import SquareCheck from 'lucide-solid/icons/square-check'
import { For, type JSX, Show } from 'solid-js'
import type { FileChange } from '../../../core/change/revision.ts'
import { CommandButton } from '../command-button.tsx'
import { COMMANDS } from '../commands.ts'
import { toggleViewed } from '../model/navigation.ts'
import { useRoom } from '../model/room.ts'
import { baseName } from '../place-name.ts'
import { Counts, labelsOf } from './file-facts.tsx'

export function FileHeader(props: { file: FileChange }): JSX.Element {
  const room = useRoom()
  const { folding, marking, attention, people } = room
  const { path, oldPath } = props.file
  const name = baseName(path)
  const toggle = (): void => {
    const isClosing = !folding.isCollapsed(path)
    // From deep inside a long file, the reader would otherwise land somewhere in a later one.
    if (isClosing && attention.file() === path) attention.goTo({ path, align: 'nearest' })
    folding.setCollapsed(path, isClosing)
  }
  return (
    <header class="file-header">
      <CommandButton
        command={COMMANDS.collapse}
        look="icon"
        icon={folding.isCollapsed(path) ? ChevronRight : ChevronDown}
        aria-expanded={!folding.isCollapsed(path)}
        onClick={toggle}
      />
      <h2 title={oldPath ? `${oldPath} → ${path}` : path}>
        <span class="truncate soft">
          <Show when={oldPath}>{`${oldPath} → `}</Show>
          {path.slice(0, -name.length)}
        </span>
        <span class="truncate">{name}</span>
      </h2>
      <For each={labelsOf(props.file)}>{(label) => <span class="tag">{label}</span>}</For>
      <span class="spacer" />
      <Counts of={props.file} />
      <CommandButton
        command={COMMANDS.commentOnFile}
        look="quiet"
        class="shrinks"
        icon={MessageSquarePlus}
        onClick={() => marking.commentOnFile(path)}
      />
      <CommandButton
        command={COMMANDS.viewed}
        look="quiet"
        class="shrinks viewed-toggle"
        icon={people.hasViewed(props.file) ? SquareCheck : Square}
        aria-pressed={people.hasViewed(props.file)}
        onClick={() => toggleViewed(room, props.file)}
      />
    </header>
  )
}
