import fc from 'fast-check'
import { describe, expect, it } from 'vitest'
import { SourceText } from '../../../src/core/change/source-text.ts'
import { functionLines } from '../../bench/canvas/source.ts'
import { twoRevisions } from './scene.ts'

/** Marks the text between « and » in `before`, or with ⟦ and ⟧ its whole lines, and tells what it lands on. */
async function follow(marked: string, after: string | Record<string, string>, others = {}) {
  const before = marked.replace(/[«»⟦⟧]/g, '')
  const source = new SourceText(before)
  const [start, end] = [source.pointAt(marked.search(/[«⟦]/)), source.pointAt(marked.search(/[»⟧]/) - 1)]
  const files = typeof after === 'string' ? { a: after } : after
  const place = await twoRevisions({ a: before, ...others }, files)
  const columns = marked.includes('«') ? ([start.column, end.column] as const) : null
  const { fit, path, range } = await place('a', [start.line, end.line], columns)
  const text = range && new SourceText(files[path]).quote(range.lines, range.columns)
  return { fit, path, line: range?.lines[0], text }
}

const lines = (...texts: string[]) => `${texts.join('\n')}\n`
const unmarked = (text: string) => text.replace(/[«»⟦⟧]/g, '')
const LOST = { fit: 'lost', text: null }

const CHECKOUT = lines(
  'function checkout(cart, customer) {',
  '  const address = customer.shippingAddress()',
  '  ⟦const postage = quotePostage(address, cart.weight)⟧',
  '  return cart.subtotal + postage',
  '}',
)
const REFUND = lines(
  'function refund(payment) {',
  '  ledger.reverse(payment.reference)',
  '  notify(payment.payer, templates.refunded)',
  '  audit.record(payment)',
  '  metrics.count(REFUNDS_GRANTED)',
  '}',
)
const edited = (from: string | RegExp, to: string) => unmarked(CHECKOUT).replace(from, to)

describe('a marked line', () => {
  it('is edited when a word in it changes', async () => {
    expect(await follow(CHECKOUT, edited('cart.weight', 'parcel.grams'))).toMatchObject({
      fit: 'edited',
      line: 3,
    })
  })

  it('follows names that changed all around it', async () => {
    const steps = (a: string, b: string) => [`open(${a}, ${b}, readOnly)`, `verify(${a}, ${b}, checksum)`]
    const before = lines(...steps('src', 'dst'), 'flush(everything)', '⟦cp(src, dst)⟧', 'done(everything)')
    const after = lines(
      ...steps('from', 'to'),
      'flush(everything)',
      'cp(x, y)',
      'cp(from, to)',
      'z()',
      'done(everything)',
    )
    expect(await follow(before, after)).toMatchObject({ text: 'cp(from, to)' })
  })

  it('survives a typo being put right in its only word', async () => {
    expect(
      await follow(lines('apples', '⟦bannanas⟧', 'pears'), lines('apples', 'bananas', 'pears')),
    ).toMatchObject({
      text: 'bananas',
    })
  })

  it('covers all the lines that it was split into', async () => {
    const split = 'quotePostage(\n    address,\n    cart.weight,\n  )'
    expect(await follow(CHECKOUT, edited(/quotePostage.*/, split))).toMatchObject({
      text: `  const postage = ${split}`,
    })
  })

  it('lands on the line that it was joined into', async () => {
    const before = lines('start()', 'send(', '  recipient,', '  ⟦subject,⟧', '  body', ')', 'stop()')
    expect(await follow(before, lines('start()', 'send(recipient, subject, body)', 'stop()'))).toMatchObject({
      fit: 'edited',
      line: 2,
    })
  })

  it('is lost when something else takes its place', async () => {
    expect(
      await follow(CHECKOUT, edited(/const postage.*/, 'if (!verified) throw new Refusal')),
    ).toMatchObject(LOST)
  })

  it('is lost when one of two equal lines is gone, and nothing says which', async () => {
    expect(
      await follow(lines('a()', '⟦retry()⟧', 'retry()', 'b()'), lines('a()', 'retry()', 'b()')),
    ).toMatchObject(LOST)
  })

  it('stays with its own function when one that starts alike is put before it', async () => {
    const documented = (name: string) =>
      lines('/**', ' * @param id', ' */', `export function ${name}ByItsIdentifier(id) {}`, '')
    const before = `${REFUND}\n${documented('find').replace('@param id', '⟦@param id⟧')}`
    expect(await follow(before, `${REFUND}\n${documented('remove')}${documented('find')}`)).toMatchObject({
      line: 14,
    })
  })

  it('is exact when only the line ends of its file change', async () => {
    expect(await follow(CHECKOUT, edited(/\n/g, '\r\n'))).toMatchObject({ fit: 'exact', line: 3 })
  })

  it('is followed through a table in which no line is unique', async () => {
    const rows = Array.from({ length: 200 }, (_, index) => `${(index * index) % 7}, ${index % 11},`)
    const before = lines(...rows.with(100, `⟦${rows[100]}⟧`))
    expect(await follow(before, lines('first', ...rows, 'last'))).toMatchObject({ fit: 'exact', line: 102 })
  })

  it('keeps its place between its neighbours when it is blank', async () => {
    expect(await follow('one()\n⟦⟧\ntwo()\n', 'zero()\none()\n\ntwo()\n')).toMatchObject({
      fit: 'exact',
      line: 3,
    })
    expect(await follow('one()\n⟦⟧\ntwo()\n', 'one()\ntwo()\n')).toMatchObject(LOST)
  })
})

describe('marked lines', () => {
  const whole = `⟦${unmarked(CHECKOUT).trimEnd()}⟧\n`

  it('take in what was inserted between them', async () => {
    const after = edited('  return', '  log(postage)\n  return')
    expect(await follow(whole, after)).toMatchObject({ fit: 'edited', text: after.trimEnd() })
  })

  it('keep their blank edges', async () => {
    expect(await follow('a()\n⟦\nb()\n⟧\nc()\n', 'z()\na()\n\nb()\n\nc()\n')).toMatchObject({
      fit: 'exact',
      line: 3,
    })
  })

  it('stay with the greater part when one of them moves away', async () => {
    const address = '  const address = customer.shippingAddress()\n'
    const rest = edited(address, '')
    expect(await follow(whole + REFUND, rest + REFUND + address)).toMatchObject({ text: rest.trimEnd() })
  })

  it('are lost when little is left of them', async () => {
    expect(await follow(whole + REFUND, `function checkout(cart, customer) {\n${REFUND}`)).toMatchObject(LOST)
  })
})

describe('marked characters', () => {
  const call = (text: string) => lines('begin(transaction)', text, 'commit(transaction)')

  it.each([
    ['shift along their line', 'pay(«amount», fee)', '    await pay(amount, fee)', 'exact', 'amount'],
    ['become the word that replaced them', 'pay(«amount», fee)', 'pay(total, fee)', 'edited', 'total'],
    ['may be part of a word', 'pay(net«Amount», fee)', 'pay(id, netAmount, fee)', 'exact', 'Amount'],
    [
      'take in what is put among them',
      'pay(«amount, fee»)',
      'pay(amount, tax, fee)',
      'edited',
      'amount, tax, fee',
    ],
    ['change places with others', 'pay(«fee», amount.net)', 'pay(amount.net, fee)', 'exact', 'fee'],
    ['may be white space', 'pay(a,«  »fee)', 'pay(a,  fee) // due', 'exact', '  '],
    ['are lost when they are taken out', 'pay(amount«, fee»)', 'pay(amount)', 'lost', null],
  ])('%s', async (_, before, after, fit, text) => {
    expect(await follow(call(before), call(after))).toMatchObject({ fit, text })
  })

  it('stay on the same one of three equal words', async () => {
    const place = await twoRevisions({ a: 'foo foo foo\n' }, { a: 'so foo foo foo\n' })
    expect((await place('a', [1, 1], [4, 7])).range.columns).toEqual([7, 10])
  })

  it('follow a phrase when its paragraph is wrapped anew', async () => {
    const before = lines(
      'A coupon is taken off before tax, and never brings the',
      'total below zero. Only «one coupon counts» for each order,',
      'whichever is worth most to the customer.',
    )
    const after = lines(
      'A coupon is taken off before tax, and',
      'never brings the total below zero. Only one',
      'coupon counts for each order, whichever is',
      'worth most to the customer.',
    )
    expect(await follow(before, after)).toMatchObject({ fit: 'edited', line: 2, text: 'one\ncoupon counts' })
  })

  it('are followed in a script that has no spaces', async () => {
    expect(
      await follow('割引は«税の前»に引かれます。\n', 'すべての割引は税の前に引かれます。\n'),
    ).toMatchObject({
      fit: 'exact',
      text: '税の前',
    })
  })
})

describe('between files', () => {
  const moved = unmarked(CHECKOUT)

  it('a mark moves with its block', async () => {
    expect(await follow(CHECKOUT + REFUND, { a: REFUND, b: `// Postage\n${moved}` })).toMatchObject({
      fit: 'exact',
      path: 'b',
      line: 4,
    })
  })

  it('a mark does not go to a copy that was there all along', async () => {
    expect(
      await follow(CHECKOUT + REFUND, { a: REFUND, b: `// Postage\n${moved}` }, { b: moved }),
    ).toMatchObject(LOST)
  })

  it('a mark is lost when its block went to two files', async () => {
    expect(await follow(CHECKOUT + REFUND, { a: REFUND, b: moved, c: moved })).toMatchObject({
      ...LOST,
      path: 'a',
    })
  })

  it('a mark does not follow a single line', async () => {
    const line = '  const postage = quotePostage(address, cart.weight)\n'
    const after = { a: edited(line, ''), b: REFUND.replace('  audit', `${line}  audit`) }
    expect(await follow(CHECKOUT, after, { b: REFUND })).toMatchObject(LOST)
  })

  it('a mark follows a file that was both renamed and edited', async () => {
    expect(await follow(CHECKOUT, { b: edited('weight', 'grams'), c: REFUND })).toMatchObject({
      fit: 'edited',
      path: 'b',
    })
  })
})

describe('whatever the edits', () => {
  const before = [1, 2, 3].flatMap((seed) => functionLines(seed))
  const position = fc.nat(before.length - 1)
  const edits = fc.array(fc.tuple(position, fc.nat(4), position, fc.nat(4), fc.string({ maxLength: 6 })), {
    maxLength: 6,
  })
  const marks = fc.array(fc.tuple(position, fc.nat(3), fc.option(fc.tuple(fc.nat(20), fc.nat(40)))), {
    minLength: 5,
  })

  it('a mark is exact only on its own text, and lands the same alone as among others', async () => {
    const fits = new Set()
    const property = fc.asyncProperty(edits, marks, async (edits, marks) => {
      const after = [...before]
      for (const [at, removed, from, count, extra] of edits) {
        after.splice(at, removed, ...before.slice(from, from + count).map((line) => line + extra))
      }
      const texts = [before, after].map((each) => new SourceText(lines(...each)))
      const fresh = () => twoRevisions({ a: texts[0].content }, { a: texts[1].content })
      const shared = await fresh()
      for (const [at, more, columns] of marks) {
        const range = [at + 1, at + 1 + more] as const
        const placement = await shared('a', range, columns)
        expect(placement).toEqual(await (await fresh())('a', range, columns))
        fits.add(placement.fit)
        if (!placement.range) continue
        const present = texts[1].quote(placement.range.lines, placement.range.columns)
        expect(present).toBeDefined()
        expect(present === texts[0].quote(range, columns)).toBe(placement.fit === 'exact')
      }
    })
    await fc.assert(property, { seed: 1, numRuns: 40 })
    expect(fits).toEqual(new Set(['exact', 'edited', 'lost']))
  })
})
