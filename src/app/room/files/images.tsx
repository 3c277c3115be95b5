import { createResource, createSignal, For, type JSX, Show } from 'solid-js'
import { type FileChange, type FileVersion, Side } from '../../../core/change/revision.ts'
import { useRoom } from '../model/room.ts'
import { formatSize } from './file-facts.tsx'
import { imageUrl } from './image-url.ts'

function Picture(props: { title: string; side: Side; path: string; version: FileVersion }): JSX.Element {
  const { replica } = useRoom()
  const { blob, size } = props.version
  const [url] = createResource(replica.history.link.connection, () =>
    imageUrl(replica, props.path, blob ?? '')?.catch(() => ''),
  )
  const [extent, setExtent] = createSignal<string | false>()
  const problem = (): string | false =>
    url.latest === '' ? 'It is not on this device yet.' : extent() === false && 'This browser cannot show it.'
  return (
    <figure data-side={props.side}>
      <figcaption>
        <strong>{props.title}</strong> {[extent(), formatSize(size ?? 0)].filter(Boolean).join(' · ')}
      </figcaption>
      <Show when={url.latest && !problem()} fallback={<p class="soft">{problem()}</p>}>
        <img
          src={url.latest}
          alt={`${props.title} ${props.path}`}
          onLoad={({ currentTarget }) =>
            setExtent(`${currentTarget.naturalWidth} × ${currentTarget.naturalHeight}`)
          }
          onError={() => setExtent(false)}
        />
      </Show>
    </figure>
  )
}

/** An image before and after, side by side. */
export default function Images(props: { file: FileChange }): JSX.Element {
  const { file } = props
  const sides = Side.options.filter(
    (side) => file[side]?.blob && (side === 'new' || file.old?.blob !== file.new?.blob),
  )
  const titleOf = (side: Side): string => (sides.length === 1 ? '' : side === 'old' ? 'Before' : 'After')
  return (
    <div class="images">
      <For each={sides}>
        {(side) => (
          <Show when={file[side]}>
            {(version) => <Picture title={titleOf(side)} side={side} path={file.path} version={version()} />}
          </Show>
        )}
      </For>
    </div>
  )
}
