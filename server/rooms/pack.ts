import { hashJson } from '../../src/core/hash.ts'
import type { Id } from '../../src/core/id.ts'
import { writePack } from '../../src/core/room/ledger.ts'
import { succeedPack, type VerbPack } from '../../src/core/verbs/pack.ts'
import type { Store } from '../store/store.ts'
import { changeLedger } from './documents.ts'

export function changePack(store: Store, room: Id, next: VerbPack): Promise<void> {
  return changeLedger(store, room, (ledger, doc) => {
    const pack = succeedPack(ledger.pack, next)
    if (hashJson(pack) !== ledger.packId) writePack(doc, pack)
  })
}
