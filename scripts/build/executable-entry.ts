import { chmod } from 'node:fs/promises'
import { join } from 'node:path'
import type { Plugin } from 'vite'

const SHEBANG = '#!/usr/bin/env node'

/** Makes the entry chunk a program that a shell can run. */
export function executableEntry(): Plugin {
  return {
    name: 'stet:executable-entry',
    outputOptions: (options) => ({ ...options, postBanner: (chunk) => (chunk.isEntry ? SHEBANG : '') }),
    // A second shebang, from the source, would be a syntax error.
    transform: {
      filter: { code: /^#!/ },
      handler: (code) => ({ code: code.replace(/^#!.*/, ''), map: null }),
    },
    async writeBundle({ dir = '.' }, bundle) {
      for (const output of Object.values(bundle)) {
        if (output.type === 'chunk' && output.isEntry) await chmod(join(dir, output.fileName), 0o755)
      }
    },
  }
}
