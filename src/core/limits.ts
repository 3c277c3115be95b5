const MIB = 1024 * 1024

/** Every limit that a user can meet. docs/limits.md says what happens at each. */
export const LIMITS = {
  filesPerRevision: 20_000,
  bytesPerRevision: 1024 * MIB,
  /** A larger file is listed by name, without its content. */
  bytesPerFile: 64 * MIB,
  commitsPerRevision: 250,
  charsPerText: 65_536,
  charsPerName: 60,
  /** An anchor keeps this much of its quote. The brief reads the whole of it from the blob. */
  charsPerAnchorQuote: 20_000,
  connectionsPerRoom: 500,
  bytesPerMessage: 64 * MIB,
} as const
