/** `1 mark`, `2 marks`. */
export function countOf(count: number, noun: string, plural = `${noun}s`): string {
  return `${count} ${count === 1 ? noun : plural}`
}

/** `Ada`, `Ada and Bo`, `Ada, Bo and Cy`. Not `Intl.ListFormat`, whose output varies with the runtime. */
export function listOf(words: readonly string[]): string {
  return words.length <= 1 ? words.join('') : `${words.slice(0, -1).join(', ')} and ${words.at(-1)}`
}
