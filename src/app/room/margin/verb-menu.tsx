import { DropdownMenu } from '@kobalte/core/dropdown-menu'
import ChevronDown from 'lucide-solid/icons/chevron-down'
import { For, type JSX, Show } from 'solid-js'
import { offeredVerbs, type Verb, verbById, type WorkflowKind } from '../../../core/verbs/pack.ts'
import { useRoom } from '../model/room.ts'

const EFFECTS: Record<WorkflowKind, string> = {
  edit: '',
  answer: 'answers only',
  protect: 'must not change',
  note: 'no agent sees it',
}

function VerbName(props: { verb: Verb | undefined; id: string }): JSX.Element {
  return (
    <>
      <span aria-hidden="true">{props.verb?.emoji}</span>
      <span class="truncate">{props.verb?.label ?? props.id}</span>
    </>
  )
}

interface VerbMenuProps {
  readonly verb: string
  readonly onChoose: (verb: string) => void
  readonly open?: boolean
  readonly onOpenChange?: (isOpen: boolean) => void
}

/** A mark's verb, and the way to change it. */
export function VerbMenu(props: VerbMenuProps): JSX.Element {
  const { ledger, canWrite } = useRoom()
  const name = (): JSX.Element => <VerbName verb={verbById(ledger().pack, props.verb)} id={props.verb} />
  return (
    <Show when={canWrite} fallback={<span class="verb">{name()}</span>}>
      <DropdownMenu modal={false} gutter={4} open={props.open} onOpenChange={props.onOpenChange}>
        <DropdownMenu.Trigger class="verb" title="Change the verb (v)">
          {name()}
          <ChevronDown />
        </DropdownMenu.Trigger>
        <DropdownMenu.Portal>
          <DropdownMenu.Content class="menu">
            <DropdownMenu.RadioGroup value={props.verb} onChange={props.onChoose}>
              <For each={offeredVerbs(ledger().pack)}>
                {(verb) => (
                  <DropdownMenu.RadioItem
                    class="menu-item"
                    value={verb.id}
                    textValue={verb.label}
                    closeOnSelect
                  >
                    <VerbName verb={verb} id={verb.id} />
                    <span class="menu-hint">{EFFECTS[verb.workflow.kind]}</span>
                  </DropdownMenu.RadioItem>
                )}
              </For>
            </DropdownMenu.RadioGroup>
          </DropdownMenu.Content>
        </DropdownMenu.Portal>
      </DropdownMenu>
    </Show>
  )
}
