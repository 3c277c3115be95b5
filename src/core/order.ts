export type Comparator<T> = (a: T, b: T) => number

/** Orders text by UTF-16 unit. `localeCompare` would let the locale into a brief. */
export function compareText(a: string, b: string): number {
  if (a === b) return 0
  return a < b ? -1 : 1
}

/** Orders by the first key that differs. */
export function byKeys<T>(...keys: Array<(value: T) => string | number>): Comparator<T> {
  return (a, b) => {
    for (const key of keys) {
      const left = key(a)
      const right = key(b)
      if (left !== right) return left < right ? -1 : 1
    }
    return 0
  }
}

/** How many of the first `items` pass a test that, once it fails, fails for all the rest. */
export function countWhile<T>(items: ArrayLike<T>, passes: (item: T) => boolean): number {
  let [low, high] = [0, items.length]
  while (low < high) {
    const middle = (low + high) >> 1
    if (passes(items[middle] as T)) low = middle + 1
    else high = middle
  }
  return low
}
