import { existsSync, mkdirSync, readdirSync, readFileSync, renameSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import type * as z from 'zod'
import { Id } from '../../src/core/id.ts'
import { Role } from '../../src/core/room/role.ts'
import { type Generations, Room, type Store } from '../store/store.ts'

const Revocation = Room.pick({ generations: true, deleted: true })
type Revocation = z.infer<typeof Revocation>

export const FIRST_GENERATIONS: Generations = { viewer: 1, reviewer: 1, owner: 1 }

export function latestGenerations(...known: Array<Generations | undefined>): Generations {
  const latest = (role: Role): number => Math.max(1, ...known.map((generations) => generations?.[role] ?? 1))
  return { viewer: latest('viewer'), reviewer: latest('reviewer'), owner: latest('owner') }
}

/** Replaced links and deleted rooms, noted outside the database so that restoring a backup of it undoes neither. */
export class Revocations {
  readonly #folder: string

  constructor(folder: string) {
    this.#folder = folder
  }

  of(room: string): Revocation | undefined {
    try {
      return Revocation.parse(JSON.parse(readFileSync(join(this.#folder, Id.parse(room)), 'utf8')))
    } catch {
      return undefined
    }
  }

  note({ id, generations, deleted }: Room): void {
    mkdirSync(this.#folder, { recursive: true })
    const draft = join(this.#folder, `${id}.${process.pid}`)
    writeFileSync(draft, JSON.stringify({ generations, deleted }), { flush: true })
    renameSync(draft, join(this.#folder, id))
  }

  async applyTo(store: Store): Promise<void> {
    for (const id of existsSync(this.#folder) ? readdirSync(this.#folder) : []) {
      const [revocation, room] = [this.of(id), await store.room(id)]
      if (!revocation || !room || room.deleted) continue
      const generations = latestGenerations(room.generations, revocation.generations)
      if (Role.options.some((role) => generations[role] > room.generations[role])) {
        await store.updateRoom(id, (stored) => ({ ...stored, generations }))
      }
      if (revocation.deleted) await store.deleteRoom(id)
    }
  }
}
