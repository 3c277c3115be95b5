import { IS_APPLE } from '../platform.ts'

const MOVES: Readonly<Record<string, readonly [direction: 'forward' | 'backward', unit: string]>> = {
  ArrowLeft: ['backward', 'character'],
  ArrowRight: ['forward', 'character'],
  ArrowUp: ['backward', 'line'],
  ArrowDown: ['forward', 'line'],
  Home: ['backward', 'lineboundary'],
  End: ['forward', 'lineboundary'],
}

/**
 * Moves the selection in text that is not editable, as an editor's keys would, and keeps it inside `root`. Says whether
 * it moved, or in which direction it would have left. Undefined for any other key.
 */
export function moveCaret(
  event: KeyboardEvent,
  selection: Selection,
  root: Node,
): 'moved' | 1 | -1 | undefined {
  const [direction, unit] = MOVES[event.key] ?? []
  const { anchorNode, anchorOffset, focusNode, focusOffset } = selection
  if (!direction || !anchorNode || !focusNode || !root.contains(focusNode)) return undefined
  const byWord = unit === 'character' && (IS_APPLE ? event.altKey : event.ctrlKey)
  selection.modify(event.shiftKey ? 'extend' : 'move', direction, byWord ? 'word' : unit)
  const stayed = selection.focusNode === focusNode && selection.focusOffset === focusOffset
  if (root.contains(selection.focusNode) && !stayed) return 'moved'
  selection.setBaseAndExtent(anchorNode, anchorOffset, focusNode, focusOffset)
  if (event.shiftKey || unit !== 'line') return 'moved'
  return direction === 'forward' ? 1 : -1
}

/** Where the moving end of the selection is in the window. */
export function caretRect({ focusNode, focusOffset }: Selection): DOMRect | undefined {
  if (!focusNode) return undefined
  const point = document.createRange()
  point.setStart(focusNode, focusOffset)
  return point.getClientRects()[0]
}

export function isBackward({ anchorNode, anchorOffset, isCollapsed }: Selection, range: Range): boolean {
  return !isCollapsed && anchorNode === range.endContainer && anchorOffset === range.endOffset
}
