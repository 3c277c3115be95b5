/** Under load, commits and broadcasts happen this often. It is less than one frame. */
const TICK_MS = 10

/** Lines up the work of all rooms, so that one commit serves them all. An idle hub does not wait. */
export class Ticker {
  #last = Number.NEGATIVE_INFINITY
  #next: Promise<void> | undefined

  next(): Promise<void> {
    this.#next ??= new Promise((resolve) => {
      const tick = (): void => {
        this.#last = performance.now()
        this.#next = undefined
        resolve()
      }
      const wait = this.#last + TICK_MS - performance.now()
      if (wait > 0) setTimeout(tick, wait)
      else setImmediate(tick)
    })
    return this.#next
  }
}
