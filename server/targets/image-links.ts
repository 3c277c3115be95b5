// Patterns rather than a Markdown parser, which takes longer to load than most revisions take to read.
// Each repetition is bounded, so that no text makes them slow.
const BRACKETED = String.raw`\[((?:[^\[\]\\]|\\.|\[[^\[\]]{0,200}\]){0,999})\]`
const LABEL = String.raw`\[((?:[^\[\]\\]|\\.){0,999})\]`
const DESTINATION = String.raw`\s{0,99}(?:<([^<>\n]{1,999})>|((?:[^\s()\\]|\\.|\([^\s()]{0,200}\)){1,999}))`

const IMAGE = new RegExp(String.raw`(?<!\\)!${BRACKETED}(?:\(${DESTINATION}|${LABEL})?`, 'g')
const DEFINITION = new RegExp(String.raw`^[ \t>]{0,99}${LABEL}:${DESTINATION}`, 'gm')
const IMAGE_TAG =
  /<img\s[^<>]{0,999}?(?<=\s)src\s?=\s?(?:"([^"]{1,999})"|'([^']{1,999})'|([^\s"'<>]{1,999}))/gi
const CODE_SPAN = /(?<![`\\])(`{1,2})(?!`)[^\n]{1,999}?(?<!`)\1(?!`)/g
const FENCE = /^[ \t>]*(`{3,}(?=[^`]*$)|~{3,})/

/** The destinations of the images that a Markdown text shows. */
export function imageLinksIn(markdown: string): string[] {
  if (!/!\[|<img/i.test(markdown)) return []
  const text = withoutFencedCode(markdown).replace(CODE_SPAN, 'code')
  const defined = new Map<string, string | undefined>()
  for (const [, label = '', inAngles, bare] of text.matchAll(DEFINITION)) {
    if (!defined.has(keyOf(label))) defined.set(keyOf(label), inAngles ?? bare)
  }
  const images = [...text.matchAll(IMAGE)].flatMap(
    ([, alt = '', inAngles, bare, label]) => inAngles ?? bare ?? defined.get(keyOf(label || alt)) ?? [],
  )
  const tags = [...text.matchAll(IMAGE_TAG)].map(([, ...spellings]) => spellings.join(''))
  const unescaped = images.map((link) => link.replace(/\\([!-/:-@[-`{-~])/g, '$1'))
  return [...unescaped, ...tags].map((link) => link.replaceAll('&amp;', '&'))
}

function keyOf(label: string): string {
  return label.trim().replace(/\s+/g, ' ').toLowerCase()
}

function withoutFencedCode(markdown: string): string {
  let opening: string | undefined
  const isProse = (line: string): boolean => {
    const fence = FENCE.exec(line)?.[1]
    const wasOpen = opening !== undefined
    if (opening === undefined) opening = fence
    else if (fence?.startsWith(opening) && line.trimEnd().endsWith(fence)) opening = undefined
    return !wasOpen && opening === undefined
  }
  return markdown.split('\n').filter(isProse).join('\n')
}
