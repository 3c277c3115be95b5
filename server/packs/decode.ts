import { decodeSavedText } from '../saved-text.ts'

/** Indentation, and the space after a field's name. A web page may have made these no-break spaces. */
const LAYOUT_SPACES = /^[ \u00a0-]+|(?<=^[ \u00a0-]*\w+:)\u00a0/gm

/** The text of a pack, whichever editor saved it and wherever it was pasted from. */
export function decodePack(bytes: Uint8Array, file: string): string {
  return decodeSavedText(bytes, file)
    .replace(/\r\n?/g, '\n')
    .replace(LAYOUT_SPACES, (spaces) => spaces.replaceAll('\u00a0', ' '))
}
