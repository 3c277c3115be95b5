import { type JSX, Show } from 'solid-js'
import { type Anchor, describeLines } from '../../../core/anchors/anchor.ts'
import type { Placement } from '../../../core/anchors/placement.ts'
import { Quote } from '../../ui/suggestion.tsx'

export function describeWhere(placement: Placement | undefined): string {
  if (!placement || placement.fit === 'lost') return 'lost'
  const { path, range } = placement
  if (!range) return path === null ? 'whole review' : 'whole file'
  return `${range.side === 'old' ? 'old ' : ''}${describeLines(range.lines)}`
}

/** What a mark was made on, shown when its text is no longer there to see. */
export function Origin(props: { anchor: Anchor; placement: Placement | undefined }): JSX.Element {
  const lost = (): Exclude<Anchor, { scope: 'review' }> | undefined =>
    props.placement?.fit === 'lost' && props.anchor.scope !== 'review' ? props.anchor : undefined
  const quote = (): string | undefined => (props.anchor.scope === 'range' ? props.anchor.quote : undefined)
  return (
    <Show when={lost()}>
      {(anchor) => (
        <>
          <p class="card-aside">
            {quote() === undefined
              ? 'This file has left the change: '
              : 'This text has changed or gone. It was in '}
            <code>{anchor().path}</code>
          </p>
          <Show when={quote()}>{(text) => <Quote text={text()} />}</Show>
        </>
      )}
    </Show>
  )
}
