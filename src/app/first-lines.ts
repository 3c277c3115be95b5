import { afterPaint } from '../canvas/pauses.ts'

/** A page that has drawn no text by then, such as a change of images alone, is not going to. */
const PATIENCE_MS = 5000

let announce = (): void => {}

/** Resolves once the page has painted what the reader came for. */
const firstLines = new Promise<void>((resolve) => {
  announce = () => void afterPaint().then(resolve)
  setTimeout(resolve, PATIENCE_MS)
})

export function noteFirstLines(): void {
  announce()
  announce = () => {}
}

/** Whatever can wait calls this, with a pause that leaves the machine to more urgent things. */
export async function afterFirstLines(milliseconds: number): Promise<void> {
  await firstLines
  await new Promise((resume) => setTimeout(resume, milliseconds))
}
