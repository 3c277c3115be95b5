/** Characters that can make text read differently from what it is: controls of direction, and those with no width. */
export const INVISIBLE =
  /[\u061c\u200b\u200e\u200f\u202a-\u202e\u2060-\u2064\u2066-\u2069\u180e\u115f\u1160\u3164\uffa0\ufeff\u{e0000}-\u{e007f}]/gu

export function showInvisible(code: number, description?: string | null): HTMLElement {
  const name = `U+${code.toString(16).toUpperCase().padStart(4, '0')}`
  return Object.assign(document.createElement('span'), {
    className: 'invisible-character',
    textContent: name,
    title: description ?? name,
  })
}
