import * as z from 'zod'

/** Yjs sends half a surrogate pair as U+FFFD. Reading it so at home too keeps every replica's digests equal. */
export const Text = z.string().overwrite((text) => text.toWellFormed())
