import { strFromU8, strToU8, unzipSync, zipSync } from 'fflate'
import { expect, it } from 'vitest'
import * as Y from 'yjs'
import { StetError } from '../../../src/core/errors.ts'
import { hashBytes } from '../../../src/core/hash.ts'
import { LIMITS } from '../../../src/core/limits.ts'
import { packArchive, unpackArchive } from '../../../src/core/room/archive.ts'
import { bundledPack } from '../../support/room.ts'

const blob = strToU8('Some content\n')
const id = hashBytes(blob)
const review = new Y.Doc()
review.getText('text').insert(0, 'Take the coupon off before tax, and never after it.')

const pack = await bundledPack()
const archive = {
  room: 'shop',
  history: {
    epoch: 3,
    name: 'shop · coupons',
    pack: { ...pack, verbs: [{ ...pack.verbs[0], workflow: { kind: 'edit', prompt: '', done: '' } }] },
    revisions: [{ id, title: 'Coupons', createdAt: 1, fromNewerVersion: true }],
    submissions: [],
  },
  review: Y.encodeStateAsUpdate(review),
  blobs: new Map([[id, blob]]),
}
const packed = packArchive(archive)

function rezipped(change: (files: Record<string, Uint8Array>) => void) {
  const files = unzipSync(packed)
  change(files)
  return zipSync(files)
}

function outcomeOf(bytes: Uint8Array) {
  try {
    expect(unpackArchive(bytes)).toEqual(archive)
    return 'whole'
  } catch (error) {
    if (error instanceof StetError) return 'refused'
    throw error
  }
}

it("gives back what it was given, a newer version's fields included", () => {
  expect(unpackArchive(packed)).toEqual(archive)
})

it('is still read after another program has zipped it again', () => {
  const files = Object.entries(unzipSync(packed)).reverse()
  const again = zipSync({ 'blobs/': new Uint8Array(), ...Object.fromEntries(files) }, { level: 0 })
  expect(unpackArchive(again)).toEqual(archive)
})

it('is refused wherever it is cut off', () => {
  const outcomes = Array.from(packed, (_, length) => outcomeOf(packed.slice(0, length)))
  expect(new Set(outcomes)).toEqual(new Set(['refused']))
})

it('is never read as something else, whichever byte is damaged', () => {
  const outcomes = Array.from(packed, (byte, index) =>
    outcomeOf(packed.with(index, byte ^ (1 << (index % 8)))),
  )
  expect(new Set(outcomes)).toEqual(new Set(['refused', 'whole']))
})

it.each([
  ['no readable room.json', (files) => delete files['room.json']],
  ['checksums', (files) => delete files['review.yjs']],
  ['checksums', (files) => delete files[`blobs/${id}`]],
  ['does not match its hash', (files) => files[`blobs/${id}`].fill(0)],
  ['format: ', (files) => Object.assign(files, { 'room.json': strToU8('{"format": "other"}') })],
])('says what is missing or wrong: %s', (detail, spoil) => {
  expect(() => unpackArchive(rezipped(spoil))).toThrow(detail)
})

it('refuses a review that Yjs cannot apply', () => {
  const unsound = packArchive({ ...archive, review: new Uint8Array([1, 1, 7, 0, 132, 7, 5, 1, 97, 0]) })
  expect(() => unpackArchive(unsound)).toThrow('its review cannot be read')
})

it('asks for a newer Stet, whatever else a newer format has changed', () => {
  const { format } = JSON.parse(strFromU8(unzipSync(packed)['room.json']))
  const newer = zipSync({ 'room.json': strToU8(JSON.stringify({ format, version: 2 })) })
  expect(() => unpackArchive(newer)).toThrow('A newer version of Stet made this export.')
})

it('is not made when it would be too large to import', () => {
  const large = new Uint8Array(LIMITS.bytesPerArchive / 24)
  const blobs = new Map(Array.from({ length: 24 }, (_, index) => [`${index}`.padStart(64, '0'), large]))
  expect(() => packArchive({ ...archive, blobs })).toThrow('is over 1536 MB')
})
