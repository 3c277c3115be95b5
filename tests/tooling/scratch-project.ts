import { spawnSync } from 'node:child_process'
import { cpSync, mkdirSync, mkdtempSync, realpathSync, rmSync, symlinkSync, writeFileSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { dirname, join } from 'node:path'
import { ROOT } from '../support/build.ts'

const TOOLING = [
  '.gitignore',
  'biome.json',
  'package-lock.json',
  'package.json',
  'scripts',
  'server/tsconfig.json',
  'src/core/tsconfig.json',
  'src/tsconfig.json',
  'tsconfig.base.json',
  'tsconfig.json',
  'vite.config.ts',
  'vitest.config.ts',
]

export interface Outcome {
  readonly status: number | null
  readonly stdout: string
  readonly stderr: string
}

/** Stet's real tooling around sources that a test makes up. */
export class ScratchProject {
  readonly root = realpathSync(mkdtempSync(join(tmpdir(), 'stet tooling ')))

  constructor(files: Record<string, string>) {
    for (const path of TOOLING) cpSync(join(ROOT, path), join(this.root, path), { recursive: true })
    symlinkSync(join(ROOT, 'node_modules'), join(this.root, 'node_modules'), 'junction')
    this.write(files)
  }

  write(files: Record<string, string>): void {
    for (const [path, text] of Object.entries(files)) {
      mkdirSync(dirname(join(this.root, path)), { recursive: true })
      writeFileSync(join(this.root, path), text)
    }
  }

  node(args: string[], env: NodeJS.ProcessEnv = {}): Outcome {
    return spawnSync(process.execPath, args, {
      cwd: this.root,
      encoding: 'utf8',
      env: { ...process.env, NODE_V8_COVERAGE: '', NO_COLOR: '1', ...env },
    })
  }

  remove(): void {
    rmSync(this.root, { recursive: true, force: true })
  }
}
