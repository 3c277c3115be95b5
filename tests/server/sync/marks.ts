import * as Y from 'yjs'
import { Review } from '../../../src/core/marks/review.ts'
import { Reviewer } from '../../../src/core/marks/reviewer.ts'

const ADA = { id: 'ada', name: 'Ada' }

/** Adds marks on lines, each in an update of its own, as a person makes them. */
export function addMarks(review: Review, count: number, revision = 'a'.repeat(64)) {
  const reviewer = new Reviewer(review, ADA)
  return Array.from({ length: count }, (_, index) => {
    const anchor = {
      scope: 'range',
      revision,
      path: `src/module-${index % 200}.ts`,
      side: 'new',
      lines: [index + 1, index + 1],
      columns: null,
      quote: `  const total${index} = subtotal(lines) - coupon`,
    } as const
    const body = `Mark ${index}: this ignores the quantity.`
    return reviewer.add({ anchor, verb: 'comment', body, replacement: null }).id
  })
}

export function docWithMarks(count: number) {
  const review = new Review(new Y.Doc())
  review.doc.transact(() => addMarks(review, count))
  return review.doc
}
