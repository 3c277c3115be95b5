import type { JSX } from 'solid-js'
import { Notice } from '../ui/notice.tsx'

export default function Inbox(): JSX.Element {
  return <Notice title="Open a room by its link" text="Run stet in a repository to get one." />
}
