// The package ships no types.
declare module '@bcoe/v8-coverage' {
  export type ScriptCov = import('node:inspector').Profiler.ScriptCoverage
  export interface ProcessCov {
    result: ScriptCov[]
  }
  export function mergeScriptCovs(scripts: readonly ScriptCov[]): ScriptCov | undefined
}
