import { once } from 'node:events'
import { readdirSync, readFileSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { afterEach, describe, expect, it } from 'vitest'
import { exportRoom } from '../../../server/rooms/archives.ts'
import { packArchive } from '../../../src/core/room/archive.ts'
import { CLOSE } from '../../../src/core/room/protocol.ts'
import { Role } from '../../../src/core/room/role.ts'
import { backUp, loseDatabase } from '../../support/backup.ts'
import { hostRoom, openTestHome, serve } from '../../support/hosted.ts'
import { expectRefusal } from '../../support/refusal.ts'
import { temporaryDirectory } from '../../support/repository.ts'
import { createShop } from '../../support/shop.ts'
import { Stet, stopAll } from '../../support/stet.ts'
import { Visitor } from '../../support/visitor.ts'

afterEach(stopAll)

function joinBoth(visitor: Visitor) {
  return Promise.all([visitor.join('review'), visitor.join('ledger')])
}

function closeCodes(lines) {
  return Promise.all(lines.map(({ closed }) => closed))
}

describe('replacing a link', () => {
  it.each(Role.options)("closes the %s's sockets, and leaves the other roles alone", async (role) => {
    const { as, port, room } = await hostRoom()
    const lines = await joinBoth(as(role))
    const others = Role.options.filter((other) => other !== role)
    const bystanders = await Promise.all(others.map((other) => as(other).join()))

    const { json } = await as('owner').ask('POST', `/links/${role}`)
    expect(await closeCodes(lines)).toEqual([CLOSE.refused, CLOSE.refused])
    expect(await as(role).status()).toBe(401)
    expect(await (await as(role).connect()).closed).toBe(CLOSE.refused)

    for (const line of bystanders) expect(await line.roundTrip()).toBe('synced')
    const fresh = new Visitor(port, room.id, role === 'owner' ? json.secret : json.secrets[role])
    expect((await fresh.ask()).json.role).toBe(role)
  })

  it.each(['/submissions', '/restore'])('stops a request to %s that the old link had begun', async (path) => {
    const { as, mark, preview, ledger } = await hostRoom()
    await mark('Do this')
    const sending = await as('owner').startPost(path)
    await as('owner').ask('POST', '/links/owner')
    const [response] = await once(sending.end(JSON.stringify(await preview())), 'response')
    expect([response.resume().statusCode, (await ledger()).submissions]).toEqual([401, []])
  })

  it('reaches a hub in another process, and outlasts an older backup of the database', async () => {
    const stet = new Stet(createShop().dir)
    const served = await stet.open()
    const restoreBackup = await backUp(stet.home)
    const old = Visitor.by(served.links.reviewer)
    const lines = await joinBoth(old)

    expect(await stet.json('revoke', 'reviewer')).toEqual({ room: served.room, revoked: 'reviewer' })
    expect(await closeCodes(lines)).toEqual([CLOSE.refused, CLOSE.refused])
    const { secrets } = (await Visitor.by(served.links.owner).ask()).json

    await served.stop()
    restoreBackup()
    const { links } = await stet.reopen(served)
    expect(await old.status()).toBe(401)
    expect(links).toEqual({
      ...served.links,
      reviewer: served.links.reviewer.replace(old.secret, secrets.reviewer),
    })
    expect(await Visitor.by(links.reviewer).status()).toBe(200)
  })

  it('counts every one of several replacements at the same moment', async () => {
    const stet = new Stet(createShop().dir)
    const { room } = await stet.json('new')
    const restoreBackup = await backUp(stet.home)
    await Promise.all(['viewer', 'viewer', 'reviewer', 'owner'].map((role) => stet.text(['revoke', role])))
    restoreBackup()
    const { store } = await openTestHome(stet.home)
    expect((await store.room(room)).generations).toEqual({ viewer: 3, reviewer: 2, owner: 2 })
  })
})

describe('deleting a room', () => {
  it('closes every socket, and tells only those with a link why', async () => {
    const { as, port, room } = await hostRoom()
    const lines = [...(await joinBoth(as('viewer'))), ...(await joinBoth(as('owner')))]
    expect((await as('owner').ask('DELETE')).json).toEqual({ deleted: true })
    expect(await closeCodes(lines)).toEqual(Array(4).fill(CLOSE.deleted))
    expect(await as('reviewer').status()).toBe(410)
    expect(await (await as('reviewer').connect()).closed).toBe(CLOSE.deleted)
    expect(await new Visitor(port, room.id, 'wrong').status()).toBe(401)
  })

  it("is not undone by the owner's replica, even once the database is lost", async () => {
    const { as, home, hub, room, folder } = await hostRoom()
    const replica = packArchive({
      ...(await exportRoom(home.store, room.id)),
      deed: home.keyring.deedOf(room),
    })
    await as('owner').ask('DELETE')
    expect((await as('owner').ask('POST', '/restore', replica)).status).toBe(410)

    await hub.close()
    await home.store.close()
    loseDatabase(folder)
    const emptied = await openTestHome(folder)
    const { visitor } = await serve(emptied)
    expect((await visitor(room, 'owner').ask('POST', '/restore', replica)).status).toBe(410)
    expect(await emptied.store.rooms()).toEqual([])
  })

  it('has to be confirmed, reaches a hub in another process, and leaves no text on the disk', async () => {
    const stet = new Stet(createShop().dir)
    const { room, links } = await stet.open()
    await stet.mark({ text: 'Between us' })
    const lines = await joinBoth(Visitor.by(links.viewer))
    const traces = () => {
      const files = readdirSync(stet.home).filter((name) => name.startsWith('stet.db'))
      const bytes = Buffer.concat(files.map((name) => readFileSync(join(stet.home, name))))
      return ['Between us', 'A coupon is taken off'].filter((text) => bytes.includes(text))
    }

    await expectRefusal(stet, ['delete'], /cannot be undone. Keep a copy with `stet export`, then add --yes/)
    expect(traces()).toHaveLength(2)
    expect(await stet.json('delete', '--yes')).toEqual({ room, deleted: true })
    expect(await closeCodes(lines)).toEqual([CLOSE.deleted, CLOSE.deleted])
    expect(traces()).toEqual([])
  })

  it('is not undone by an import or an older backup, though its export can start a new room', async () => {
    const stet = new Stet(createShop().dir)
    const { room } = await stet.json('new')
    await stet.mark({ text: 'Kept' })
    const { file } = await stet.json('export', join(temporaryDirectory(), 'room.stet'))
    const restoreBackup = await backUp(stet.home)
    expect(await stet.text(['delete', '--yes'])).toBe(`Deleted room ${room}.\n`)

    for (const setBack of [() => {}, restoreBackup, () => loseDatabase(stet.home)]) {
      setBack()
      await expectRefusal(stet, ['import', file], /was deleted. Use `stet import --new`/)
      await expectRefusal(stet, ['marks', '--room', room], /was deleted|no room/)
    }
    const copy = await stet.json('import', '--new', file)
    expect((await stet.json('rooms', '--all')).rooms).toMatchObject([{ id: copy.room, pending: 1 }])
    expect(copy.room).not.toBe(room)
  })
})

it.each([[['revoke', 'viewer']], [['delete', '--yes']]])(
  'refuses %j, and changes nothing, when it could not be made to last',
  async (args) => {
    const stet = new Stet(createShop().dir)
    const { links } = await stet.open()
    writeFileSync(join(stet.home, 'revoked'), 'A file in the way')
    await expectRefusal(stet, args, /cannot write to .*revoked/)
    expect(await Visitor.by(links.viewer).status()).toBe(200)
  },
)
