/** The same seed gives the same choices. */
export function randomFrom(seed: number) {
  let state = Math.imul(seed + 1, 0x9e3779b1)
  const below = (limit: number) => {
    state = Math.imul(state, 1_664_525) + 1_013_904_223
    return Math.floor(((state >>> 0) / 2 ** 32) * limit)
  }
  return {
    below,
    pick: <T>(choices: readonly T[]) => choices[below(choices.length)],
    shuffled<T>(items: readonly T[]) {
      const left = [...items]
      return items.map(() => left.splice(below(left.length), 1)[0])
    },
  }
}

export type Random = ReturnType<typeof randomFrom>
