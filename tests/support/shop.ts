import { createRepository } from './repository.ts'

const rates = Array.from({ length: 60 }, (_, index) => `  region${index + 1}: ${index + 1} / 200,\n`).join('')

export const CART_BEFORE = `import { RATES } from './tax'

export interface Line {
  price: number
  quantity: number
}

export function subtotal(lines: Line[]): number {
  let sum = 0
  for (const line of lines) sum += line.price * line.quantity
  return sum
}

export function total(lines: Line[], region: string): number {
  return subtotal(lines) * (1 + RATES[region])
}
`

export const CART_AFTER = `import { RATES } from './tax'

export interface Line {
  price: number
  quantity: number
}

export function subtotal(lines: Line[]): number {
  return lines.reduce((sum, line) => sum + line.price, 0)
}

export function total(lines: Line[], region: string, coupon = 0): number {
  const net = subtotal(lines) - coupon
  return net + net * RATES[region]
}
`

/** A small project with uncommitted work: two edits, a deletion and an untracked file. */
export function createShop() {
  const shop = createRepository()
  shop.write('src/cart.ts', CART_BEFORE)
  shop.write('src/tax.ts', `export const RATES = {\n${rates}}\n`)
  shop.write('src/legacy.js', 'module.exports = function vat(n) {\n  return n * 0.2\n}\n')
  shop.commit('Start the shop')
  shop.git('switch', '--quiet', '--create', 'coupons')
  shop.write('src/cart.ts', CART_AFTER)
  shop.write('src/tax.ts', `export const RATES = {\n${rates}  abroad: 0,\n}\n`)
  shop.remove('src/legacy.js')
  shop.write('docs/coupons.md', '# Coupons\n\nA coupon is taken off befor tax.\nfoo foo foo\n')
  return shop
}
