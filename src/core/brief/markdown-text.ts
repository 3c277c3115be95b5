// Ways to put arbitrary text into Markdown so that it cannot end its container or pose as the brief's own words.

function backticksFor(text: string, atLeast: number): string {
  let longest = 0
  for (const [run] of text.matchAll(/`+/g)) longest = Math.max(longest, run.length)
  return '`'.repeat(Math.max(atLeast, longest + 1))
}

/** Spells line ends and other control characters as JSON does, since they would break a heading or a list. */
function onOneLine(text: string): string {
  return text.replace(/\p{Cc}/gu, (control) => JSON.stringify(control).slice(1, -1))
}

export function codeSpan(text: string): string {
  const ticks = backticksFor(text, 1)
  const pad = /^[` ]|[` ]$/.test(text) ? ' ' : ''
  return `${ticks}${pad}${onOneLine(text)}${pad}${ticks}`
}

export function codeBlock(text: string): string {
  const fence = backticksFor(text, 3)
  return `${fence}\n${text}\n${fence}`
}

/** For Markdown that a person wrote: it keeps its formatting, but an open fence or a heading stays inside. */
export function blockQuote(markdown: string): string {
  return markdown
    .split(/\r\n|\r|\n/)
    .map((line) => (line === '' ? '>' : `> ${line}`))
    .join('\n')
}

export function plain(text: string): string {
  return onOneLine(text).replace(/[\\`*_[\]<>&~|#]/g, '\\$&')
}
