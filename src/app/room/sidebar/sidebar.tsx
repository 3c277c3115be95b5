import { type JSX, Match, Show, Switch } from 'solid-js'
import { type Tab, Tabs } from '../../ui/tabs.tsx'
import { type Panel, useRoom } from '../model/room.ts'
import { BriefList } from './brief-list.tsx'
import { FileTree } from './file-tree.tsx'
import { MarkList } from './mark-list.tsx'
import './sidebar.css'

export function Sidebar(): JSX.Element {
  const room = useRoom()
  const tabs: Array<Tab<Panel>> = [
    { id: 'files', label: 'Files', count: () => room.revision().files.length },
    { id: 'marks', label: 'Marks', count: room.marks.pendingCount },
    { id: 'briefs', label: 'Briefs', count: () => room.ledger().submissions.length },
  ]
  return (
    <>
      <nav class="sidebar" classList={{ open: room.isDrawerOpen() }} aria-label="The review">
        <Tabs label="Lists" tabs={tabs} chosen={room.panel()} onChoose={room.showPanel} />
        <Switch>
          <Match when={room.panel() === 'files'}>
            <FileTree />
          </Match>
          <Match when={room.panel() === 'marks'}>
            <MarkList />
          </Match>
          <Match when={room.panel() === 'briefs'}>
            <BriefList />
          </Match>
        </Switch>
      </nav>
      <Show when={room.isDrawerOpen()}>
        <div class="scrim" aria-hidden="true" onClick={() => room.setDrawerOpen(false)} />
      </Show>
    </>
  )
}
