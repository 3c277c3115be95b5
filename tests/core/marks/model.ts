// What a review means, worked out from plain events. It shares no code with the product, and knows no Yjs or hashes.

export type Event =
  | { type: 'add'; mark: string; verb: string }
  | { type: 'verb'; mark: string; verb: string }
  | { type: 'write' | 'erase'; mark: string; word: string }
  | { type: 'reply' | 'unreply'; mark: string; reply: string }
  | { type: 'reopen' | 'unreopen'; mark: string; reopening: number }
  | { type: 'withdraw'; withdrawal: number; seen: Map<string, string> }
  | { type: 'unwithdraw'; withdrawal: number }

export interface ModelMark {
  verb: string
  words: Set<string>
  replies: Set<string>
  reopenings: Set<number>
}

/** For each submission, how each of its marks looked. */
export type Submissions = Array<Map<string, string>>

export const NOTE = 'praise'
export const PROTECT = 'stet'

export class Model {
  readonly marks = new Map<string, ModelMark>()
  readonly #withdrawals = new Map<number, Map<string, string>>()
  readonly #submissions: Submissions

  /** `events` are those that one replica knows, in the order in which they happened. */
  constructor(events: Event[], submissions: Submissions) {
    this.#submissions = submissions
    for (const event of events) this.#apply(event)
  }

  look(id: string) {
    const { verb, words, replies, reopenings } = this.marks.get(id) as ModelMark
    return JSON.stringify([verb, [...words].sort(), [...replies].sort(), [...reopenings].sort()])
  }

  looks(ids: string[]) {
    return new Map(ids.map((id) => [id, this.look(id)]))
  }

  lastSent(id: string) {
    return this.#submissions.findLast((submission) => submission.has(id))?.get(id)
  }

  get items() {
    return this.#where((id, { verb }) => verb !== NOTE && verb !== PROTECT && this.#isPending(id))
  }

  get constraints() {
    return this.#where((id, { verb }) => verb === PROTECT && !this.#isWithdrawn(id))
  }

  get discardable() {
    return this.#where((id, { verb }) => this.#isPending(id) && !(verb === PROTECT && this.lastSent(id)))
  }

  #where(test: (id: string, mark: ModelMark) => boolean) {
    return [...this.marks].flatMap(([id, mark]) => (test(id, mark) ? id : [])).sort()
  }

  #isWithdrawn(id: string) {
    return [...this.#withdrawals.values()].some((seen) => seen.get(id) === this.look(id))
  }

  #isPending(id: string) {
    return !this.#isWithdrawn(id) && this.lastSent(id) !== this.look(id)
  }

  #apply(event: Event) {
    if (event.type === 'withdraw') return this.#withdrawals.set(event.withdrawal, event.seen)
    if (event.type === 'unwithdraw') return this.#withdrawals.delete(event.withdrawal)
    if (event.type === 'add') {
      return this.marks.set(event.mark, {
        verb: event.verb,
        words: new Set(),
        replies: new Set(),
        reopenings: new Set(),
      })
    }
    const mark = this.marks.get(event.mark) as ModelMark
    switch (event.type) {
      case 'verb':
        return Object.assign(mark, { verb: event.verb })
      case 'write':
        return mark.words.add(event.word)
      case 'erase':
        return mark.words.delete(event.word)
      case 'reply':
        return mark.replies.add(event.reply)
      case 'unreply':
        return mark.replies.delete(event.reply)
      case 'reopen':
        return mark.reopenings.add(event.reopening)
      case 'unreopen':
        return mark.reopenings.delete(event.reopening)
    }
  }
}
