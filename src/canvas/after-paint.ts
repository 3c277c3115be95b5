/** Resolves once what is in the page now has been painted. What the first lines do not need waits for this. */
export function afterPaint(): Promise<void> {
  return new Promise((resolve) => requestAnimationFrame(() => setTimeout(resolve)))
}
