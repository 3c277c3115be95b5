import type * as z from 'zod'
import type { StetError } from '../../src/core/errors.ts'
import { decodePack } from './decode.ts'
import { PackDocument, showValue } from './document.ts'
import { PackFile } from './format.ts'

export interface ParsedPack {
  readonly content: PackFile
  readonly document: PackDocument
}

const SHAPES: Record<string, string> = {
  string: 'Write text there, in straight quotes if it starts with { or [',
  array: 'Write a list there, such as [one, two]',
  object: 'Write fields there, one "name: value" a line',
}

/** The next step, for the checks that have no message of their own. */
function fixFor(issue: z.core.$ZodRawIssue): string | undefined {
  switch (issue.code) {
    case 'invalid_type':
      return issue.input === undefined ? 'Add it' : SHAPES[issue.expected]
    case 'invalid_value':
      return `Use one of ${issue.values.join(', ')}`
    case 'unrecognized_keys':
      return `Check its spelling and indentation: the fields here are ${fieldsOf(issue.inst).join(', ')}`
    default:
      return undefined
  }
}

function fieldsOf(schema: object | undefined): string[] {
  return schema && 'shape' in schema ? Object.keys(schema.shape ?? {}) : []
}

function errorFor(issue: z.core.$ZodIssue, document: PackDocument): StetError {
  if (issue.code === 'unrecognized_keys') {
    const [field = ''] = issue.keys
    return document.errorAt([...issue.path, field], `there is no field ${showValue(field)}`, issue.message)
  }
  const field = issue.path.findLast((step) => typeof step === 'string') ?? 'a pack'
  const subject = typeof issue.path.at(-1) === 'number' ? `an entry of ${field}` : field
  const fault =
    issue.input === undefined ? 'is missing' : `cannot be ${issue.input ? showValue(issue.input) : 'empty'}`
  return document.errorAt(issue.path, `${subject} ${fault}`, issue.message)
}

/** Checks one file by itself. `file` is how errors name it. */
export function parsePack(bytes: Uint8Array, file: string): ParsedPack {
  const document = new PackDocument(decodePack(bytes, file), file)
  const result = PackFile.safeParse(document.value, { error: fixFor, reportInput: true })
  if (result.success) return { content: result.data, document }
  const { issues } = result.error
  // A misspelt field also shows as a missing one, and the spelling is the better lead.
  const issue = issues.find(({ code }) => code === 'unrecognized_keys') ?? issues[0]
  throw issue ? errorFor(issue, document) : result.error
}
