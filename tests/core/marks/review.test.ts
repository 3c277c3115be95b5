import { describe, expect, it } from 'vitest'
import * as Y from 'yjs'
import { Review } from '../../../src/core/marks/review.ts'
import { Reviewer } from '../../../src/core/marks/reviewer.ts'
import { stateOf } from '../../../src/core/marks/state.ts'
import { startTyping } from '../../../src/core/marks/typing.ts'
import { UndoHistory } from '../../../src/core/marks/undo.ts'
import { BO, openTestRoom } from '../../support/room.ts'

const LINE = { file: 'src/cart.ts', lines: [9, 9], text: 'Why?' }

async function roomWithMark(request = {}) {
  const room = await openTestRoom()
  const mark = await room.mark({ ...LINE, ...request })
  const state = async () => stateOf(room.review.threads.get(mark.id), await room.ledger())
  return { ...room, addMark: room.mark, mark, state, body: room.review.marks.sharedText(mark.id, 'body') }
}

/** Bo's replica, which hears nothing until `rejoin`. */
function goOffline(review: Review) {
  const copy = new Review(new Y.Doc())
  Y.applyUpdate(copy.doc, Y.encodeStateAsUpdate(review.doc))
  const rejoin = () => {
    Y.applyUpdate(review.doc, Y.encodeStateAsUpdate(copy.doc))
    Y.applyUpdate(copy.doc, Y.encodeStateAsUpdate(review.doc))
  }
  return { copy, bo: new Reviewer(copy, BO), rejoin }
}

describe('pending', () => {
  it('a submitted mark that is edited, submitted again and edited back is pending again', async () => {
    const { state, body, submit } = await roomWithMark()
    await submit()
    expect(await state()).toBe('submitted')
    body.insert(4, ' Really?')
    await submit()
    body.delete(4, 8)
    expect(await state()).toBe('pending')
  })

  it('an edit that is taken back before any submit leaves the mark submitted', async () => {
    const { state, body, submit } = await roomWithMark()
    await submit()
    body.insert(0, 'x')
    expect(await state()).toBe('pending')
    body.delete(0, 1)
    expect(await state()).toBe('submitted')
  })

  it('a removed mark stays removed when an old replica reconnects', async () => {
    const { review, mark, ada, state } = await roomWithMark()
    const { rejoin } = goOffline(review)
    ada.remove(mark.id)
    rejoin()
    expect(await state()).toBe('withdrawn')
  })

  it.each(['remove', 'resolve'])('a reply made offline survives a %s that did not see it', async (action) => {
    const { review, mark, ada, state, brief } = await roomWithMark()
    const { bo, rejoin } = goOffline(review)
    bo.reply(mark.id, 'Wait')
    ada[action](mark.id)
    rejoin()
    expect(await state()).toBe('pending')
    expect((await brief()).items[0].replies).toEqual([{ author: 'Bo', text: 'Wait' }])
  })

  it('a removed reply comes back if its author was still typing in it', async () => {
    const { review, mark, ada } = await roomWithMark()
    const reply = ada.reply(mark.id, 'One')
    const { copy, rejoin } = goOffline(review)
    ada.removeReply(reply.id)
    expect(review.threads.get(mark.id).replies).toEqual([])
    copy.replies.sharedText(reply.id, 'body').insert(3, ' more')
    rejoin()
    expect(review.threads.get(mark.id).replies).toMatchObject([{ body: 'One more' }])
  })

  it('reopening sends a submitted mark again, and says so', async () => {
    const { mark, bo, submit, brief } = await roomWithMark()
    await submit()
    bo.reopen(mark.id)
    expect((await brief()).items).toMatchObject([{ marks: [mark.id], reopened: true }])
  })

  it('discard clears notes and new constraints too, but lifts no constraint that was already sent', async () => {
    const { addMark, submit, ada, ledger, review, brief } = await roomWithMark()
    const sent = await addMark({ ...LINE, verb: '✋' })
    await submit()
    ada.reply(sent.id, 'Really')
    const others = [await addMark({ ...LINE, verb: '👍' }), await addMark({ file: 'src/tax.ts', verb: '✋' })]
    ada.discard(await ledger())
    for (const { id } of others) expect(stateOf(review.threads.get(id), await ledger())).toBe('withdrawn')
    expect((await brief()).constraints).toMatchObject([{ marks: [sent.id] }])
  })
})

describe('undo', () => {
  it.each([
    ['remove', ({ ada, mark }) => ada.remove(mark.id)],
    ['resolve', ({ ada, mark }) => ada.resolve(mark.id)],
    ['discard', async ({ ada, ledger }) => ada.discard(await ledger())],
    ['reply', ({ ada, mark }) => ada.reply(mark.id, 'Yes')],
    ['reopen', ({ ada, mark }) => ada.reopen(mark.id)],
    ['change of verb', ({ ada, mark }) => ada.setVerb(mark.id, 'explain')],
    ['new suggestion', ({ ada, mark }) => ada.setReplaces(mark.id, true, 'x')],
    ['mark', ({ addMark }) => addMark({ file: 'src/tax.ts' })],
  ])('takes back a %s, and redo does it again', async (_, action) => {
    const room = await roomWithMark()
    const history = new UndoHistory()
    const before = await room.brief()
    history.record(await action(room))
    const after = await room.brief()
    expect(after).not.toEqual(before)
    for (let round = 0; round < 2; round++) {
      history.undo()
      expect(await room.brief()).toEqual(before)
      history.redo()
      expect(await room.brief()).toEqual(after)
    }
  })

  it("takes back one's own typing and leaves the other's", async () => {
    const { review, mark, body } = await roomWithMark()
    const { copy, rejoin } = goOffline(review)
    const typing = startTyping([body])
    typing.undoManager.addTrackedOrigin('editor')
    review.doc.transact(() => body.insert(0, 'Ada: '), 'editor')
    copy.marks.sharedText(mark.id, 'body').insert(4, ' Bo')
    rejoin()
    expect(body.toString()).toBe('Ada: Why? Bo')
    const undone = typing.finish().revert()
    expect(body.toString()).toBe('Why? Bo')
    undone.revert()
    expect(body.toString()).toBe('Ada: Why? Bo')
  })

  it('of a new mark keeps what someone else has added to it meanwhile', async () => {
    const { review, mark, state } = await roomWithMark()
    const { copy, rejoin } = goOffline(review)
    copy.marks.sharedText(mark.id, 'body').insert(4, ' Good point')
    mark.revert()
    rejoin()
    expect(await state()).toBe('pending')
  })

  it('anyone can restore a removed mark, and take that back', async () => {
    const { mark, ada, bo, state } = await roomWithMark()
    ada.remove(mark.id)
    const restoring = bo.restore(mark.id)
    expect(await state()).toBe('pending')
    restoring.revert()
    expect(await state()).toBe('withdrawn')
  })
})

describe('records that anyone could have written', () => {
  it.each([
    ['a plain value', () => 7, 'not a record'],
    ['a map without a version', () => new Y.Map(), 'no version'],
    ['a newer version', () => new Y.Map([['version', 2]]), 'newer version'],
    [
      'a body that is not shared text',
      () =>
        new Y.Map([
          ['version', 1],
          ['body', 'x'],
        ]),
      'body',
    ],
    [
      'no anchor',
      () =>
        new Y.Map([
          ['version', 1],
          ['body', new Y.Text()],
          ['replacement', new Y.Text()],
        ]),
      'anchor',
    ],
  ])('%s is set aside, and breaks nothing else', async (_, make, reason) => {
    const { review, brief } = await roomWithMark()
    const before = await brief()
    review.doc.getMap('marks').set('bad', make())
    expect(review.unreadable).toEqual([{ key: 'marks/bad', reason: expect.stringContaining(reason) }])
    expect(await brief()).toEqual(before)
    review.doc.getMap('marks').delete('bad')
    expect(review.unreadable).toEqual([])
  })

  it("a newer client's field survives an edit", async () => {
    const { review, mark, ada } = await roomWithMark()
    const record = review.doc.getMap('marks').get(mark.id)
    record.set('strokes', [1, 2])
    ada.setVerb(mark.id, 'explain')
    expect(record.toJSON()).toMatchObject({ strokes: [1, 2], verb: 'explain' })
    expect(review.threads.get(mark.id).mark.verb).toBe('explain')
  })

  it('half a surrogate pair gives the same digest on every replica', async () => {
    const { review, mark, body } = await roomWithMark()
    body.insert(0, '\ud83d')
    expect(goOffline(review).copy.threads.get(mark.id).digest).toBe(review.threads.get(mark.id).digest)
  })
})

it('a change rebuilds only the thread that it touches', async () => {
  const { review, mark, addMark, body } = await roomWithMark()
  const other = await addMark({ file: 'src/tax.ts' })
  const untouched = review.threads.get(other.id)
  const heard = []
  review.subscribe((changed) => heard.push(...changed))
  body.insert(0, 'x')
  expect(heard).toEqual([mark.id])
  expect(review.threads.get(other.id)).toBe(untouched)
})
