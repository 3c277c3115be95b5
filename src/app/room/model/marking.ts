import { type Accessor, batch } from 'solid-js'
import { unwrap } from 'solid-js/store'
import { type Anchor, anchorRange, type RangeAnchor } from '../../../core/anchors/anchor.ts'
import type { Revision } from '../../../core/change/revision.ts'
import { newId } from '../../../core/id.ts'
import { LIMITS } from '../../../core/limits.ts'
import { type Step, step } from '../../../core/marks/undo.ts'
import type { Ledger } from '../../../core/room/ledger.ts'
import type { Draft, Drafts, MarkDraft } from '../../../sync/drafts.ts'
import type { Acting } from './acting.ts'
import type { Attention } from './attention.ts'

/** Turns selections into drafts and marks. */
export interface Marking {
  comment(): void
  suggest(): void
  /** Marks the selection with a verb alone. */
  apply(verb: string): void
  commentOnFile(path: string): void
  commentOnReview(): void
  post(draft: MarkDraft): void
  /** A draft with text in it can be brought back with undo. */
  dropDraft(draft: Draft): void
}

interface Parts {
  readonly ledger: Accessor<Ledger>
  readonly revision: Accessor<Revision>
  readonly drafts: Drafts
  readonly attention: Attention
  readonly acting: Acting
}

/** The marked text as a replacement starts out. Undefined where it cannot be replaced. */
export function replaceableText(anchor: Anchor): string | undefined {
  if (anchor.scope !== 'range' || anchor.side === 'old') return undefined
  // A quote this long may have been cut short, and a replacement made from it would drop the rest.
  return anchor.quote.length < LIMITS.charsPerAnchorQuote ? anchor.quote.replaceAll('\r\n', '\n') : undefined
}

/** A replacement that was opened and left as it was asks for nothing. */
export function replacementOf({ anchor, replacement }: MarkDraft): string | null {
  return replacement === replaceableText(anchor) ? null : replacement
}

export function hasWords(draft: Draft): boolean {
  return draft.body.trim() !== '' || (draft.kind === 'mark' && replacementOf(draft) !== null)
}

export function createMarking({ ledger, revision, drafts, attention, acting }: Parts): Marking {
  function takeSelection(): RangeAnchor | undefined {
    const target = attention.target()
    const text = target && attention.views.get(target.path)?.texts[target.range.side]
    return target && text && anchorRange(revision().id, target.path, target.range, text)
  }

  function compose(anchor: Anchor | undefined, replacement: string | null = null): void {
    if (!anchor) return
    const id = newId()
    batch(() => {
      attention.clearSelection()
      drafts.put({ kind: 'mark', id, anchor, verb: ledger().pack.defaultVerb, body: '', replacement })
      attention.bringForward(id)
      attention.giveFocusTo(id)
    })
  }

  function returnToText(draft: Draft): void {
    if (draft.kind === 'mark' && draft.anchor.scope !== 'review')
      attention.views.get(draft.anchor.path)?.focus()
  }

  function dropUndoably(draft: Draft): Step {
    const kept = structuredClone(unwrap(drafts.get(draft.id) ?? draft))
    drafts.drop(kept.id)
    return step('discarding of a draft', () => {
      drafts.put(kept)
      return step('draft', () => dropUndoably(kept))
    })
  }

  return {
    comment: () => compose(takeSelection()),
    suggest() {
      const anchor = takeSelection()
      compose(anchor, (anchor && replaceableText(anchor)) ?? null)
    },
    apply(verb) {
      const anchor = takeSelection()
      if (!anchor) return
      acting.act((reviewer) => {
        const mark = reviewer.add({ anchor, verb, body: '', replacement: null })
        attention.clearSelection()
        attention.bringForward(mark.id)
        return mark
      })
    },
    commentOnFile(path) {
      attention.goTo({ path })
      compose({ scope: 'file', revision: revision().id, path })
    },
    commentOnReview() {
      attention.goTo({ path: null })
      compose({ scope: 'review', revision: revision().id })
    },
    post(draft) {
      acting.act((reviewer) => {
        const { anchor, verb, body } = structuredClone(unwrap(draft))
        const mark = reviewer.add({ anchor, verb, body, replacement: replacementOf(draft) })
        returnToText(draft)
        drafts.retire(draft.id, mark.id)
        attention.bringForward(mark.id)
        return mark
      })
    },
    dropDraft(draft) {
      returnToText(draft)
      if (hasWords(draft)) acting.record(dropUndoably(draft), 'Draft discarded.')
      else drafts.drop(draft.id)
    },
  }
}
