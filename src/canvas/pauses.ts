/** Resolves once what is in the page now has been painted. What the first lines do not need waits for this. */
export function afterPaint(): Promise<void> {
  return new Promise((resolve) => requestAnimationFrame(() => setTimeout(resolve)))
}

/** Lets the browser paint, and take input, between two pieces of work. */
export function nextTask(): Promise<void> {
  const { port1, port2 } = new MessageChannel()
  port2.postMessage(null)
  return new Promise((resolve) => {
    port1.onmessage = () => resolve()
  })
}
