const IMAGE_TYPES: Readonly<Record<string, string>> = {
  apng: 'image/apng',
  avif: 'image/avif',
  bmp: 'image/bmp',
  gif: 'image/gif',
  ico: 'image/x-icon',
  jpeg: 'image/jpeg',
  jpg: 'image/jpeg',
  png: 'image/png',
  svg: 'image/svg+xml',
  webp: 'image/webp',
}

/** Undefined unless browsers show a file of this name as an image. */
export function imageTypeOf(path: string): string | undefined {
  const extension = path.slice(path.lastIndexOf('.') + 1).toLowerCase()
  return Object.hasOwn(IMAGE_TYPES, extension) ? IMAGE_TYPES[extension] : undefined
}

export function isMarkdown(path: string): boolean {
  return /\.(md|markdown|mdown|mkd)$/i.test(path)
}

function decodeEscapes(path: string): string {
  try {
    return decodeURIComponent(path)
  } catch {
    return path
  }
}

/** The path from the root that a link in the document at `from` means. Undefined for a URL, or a place outside. */
export function resolveLink(from: string, link: string): string | undefined {
  const target = decodeEscapes(link.replace(/[?#].*$/s, ''))
  if (target === '' || /^([a-z][a-z\d+.-]*:|\/\/)/i.test(link)) return undefined
  const parts = target.startsWith('/') ? [] : from.split('/').slice(0, -1)
  for (const part of target.split('/')) {
    if (part !== '..') parts.push(...(part === '' || part === '.' ? [] : [part]))
    else if (parts.length === 0 || parts.pop() === '..') return undefined
  }
  return parts.join('/')
}
