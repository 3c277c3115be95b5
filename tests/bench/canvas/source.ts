// Made-up TypeScript with the texture of real code: comments, strings, generics, nesting and uneven lines.
const NOUNS = 'account basket coupon invoice ledger order parcel payment refund route session tariff'.split(
  ' ',
)
const VERBS = 'apply collect confirm load merge price reserve resolve settle validate'.split(' ')

export const LINES_PER_FUNCTION = 25
/** Where in a function its statements start, counted from 1. An edit starts there too. */
export const FIRST_STATEMENT = 6
const STATEMENTS = 8

const capitalized = (word: string) => word[0].toUpperCase() + word.slice(1)

/** The same seed gives the same words. */
function wordsFrom(seed: number) {
  let state = Math.imul(seed + 1, 0x9e3779b1)
  const pick = <T>(choices: T[]) => {
    state = Math.imul(state, 1_664_525) + 1_013_904_223
    return choices[(state >>> 16) % choices.length]
  }
  return { pick, noun: () => pick(NOUNS), verb: () => pick(VERBS) }
}

function statement(seed: number, isEdited = false) {
  const { pick, noun, verb } = wordsFrom(seed)
  const [name, other, call] = [`${noun()}${seed}`, noun(), verb() + capitalized(noun())]
  const [limit, source] = isEdited ? [(seed % 89) + 100, 'request'] : [seed % 89, 'context']
  return pick([
    `  const ${name} = await ${source}.${other}s.${call}(input.id, { retries: ${limit} })`,
    `  const ${name} = input.${other}s.filter((each) => each.amount > ${limit}).map(${call})`,
    `  const ${name} = new Map<string, ${capitalized(other)}>(${source}.${other}s)`,
    `  const ${name} = \`${other}:\${${source}.tenant}:\${input.id.slice(${limit})}\``,
    `  const ${name} = ${source}.${other}?.total ?? ${limit} // Older rows have no ${other}.`,
    `  ${source}.log.debug('${call}', { ${name}: input.${other} })`,
  ])
}

export interface Edit {
  removed: number
  added: number
  /** Ends the last added line, to know it by. */
  remark?: string
}

/** One function. With an edit, its first statements are reworded, and it differs by exactly one hunk. */
export function functionLines(seed: number, edit?: Edit) {
  const { noun, verb } = wordsFrom(seed)
  const [subject, part, action] = [noun(), noun(), verb()]
  const statements = Array.from({ length: STATEMENTS }, (_, index) => statement(seed * 10 + index))
  if (edit) {
    const added = Array.from({ length: edit.added }, (_, index) => statement(seed * 10 + index, true))
    if (edit.remark) added.push(`${added.pop()} // ${edit.remark}`)
    statements.splice(0, edit.removed, ...added)
  }
  const type = capitalized(subject)
  return [
    '/**',
    ` * Tries to ${action} each ${part} of one ${subject}, and stops at the first that is refused.`,
    ` * @throws {${type}Error} if the ${subject} has changed since it was read.`,
    ' */',
    `export async function ${action}${type}${seed}(input: ${type}, context: Context): Promise<Result<${type}>> {`,
    ...statements,
    '  if (input.version !== context.version) {',
    `    throw new ${type}Error('The ${subject} is out of date.', { id: input.id })`,
    '  }',
    `  for (const ${part} of input.${part}s) {`,
    `    const outcome = await context.${action}(${part})`,
    "    if (outcome.kind === 'refused') {",
    '      return { ok: false, reason: outcome.reason }',
    '    }',
    '  }',
    '  return { ok: true, value: input }',
    '}',
    '',
  ]
}
