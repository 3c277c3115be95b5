/** Just enough of a language to tell its code from its comments and layout. In doubt, text is kept. */
export interface Syntax {
  /** Text that is kept as it is. Each pattern also ends where the text does, so a broken file is still read. */
  readonly strings: readonly RegExp[]
  readonly comments: readonly RegExp[]
  /** What is left of white space between two tokens of a line. */
  readonly spaces: 'none' | 'one' | 'all'
  /** What it means that a token starts a line. */
  readonly lines: 'nothing' | 'statement' | 'indented' | 'indented outside brackets'
  /** Where lines mean nothing: the lines whose end does. */
  readonly closedLine?: RegExp
}

const DOUBLE = /"[^"\\\n]*(?:\\[\s\S][^"\\\n]*)*"?/
const SINGLE = /'[^'\\\n]*(?:\\[\s\S][^'\\\n]*)*'?/
const LONG_DOUBLE = /"[^"\\]*(?:\\[\s\S][^"\\]*)*"?/
const LONG_SINGLE = /'[^'\\]*(?:\\[\s\S][^'\\]*)*'?/
const TRIPLE = /(?<triple>"""|''')(?:\\[\s\S]|[\s\S])*?(?:\k<triple>|$)/
const RAW_TRIPLE = /"""[\s\S]*?(?:"{3,}|$)/
const RAW_SINGLE = /'[^']*'?/
const BACKTICKS = /`[^`]*`?/
const TEMPLATE = /`(?:[^`\\$]+|\\[\s\S]|\$\{(?:[^{}`]|`[^`]*`|\{[^{}]*\})*\}|\$)*`?/
/** A slash starts a regular expression where no value comes before it. The limits keep the search linear. */
const REGEXP =
  /\/(?![/*])(?<=(?:^|[\n(,=:[!&|?{};>~]|\b(?:return|case|typeof))[ \t]*\/)(?:[^/\\[\n]|\\.|\[(?:[^\]\\\n]|\\.){0,500}\]){1,1000}\//
const HEREDOC = /<<[-~<]?[ \t]*["'\\]?(?<tag>[A-Za-z_]\w*)[\s\S]*?(?:\n[ \t]*\k<tag>\b|$)/
const CPP_RAW = /(?:u8|[uUL])?R"(?<fence>[^\s()\\]*)\([\s\S]*?(?:\)\k<fence>"|$)/
const CSHARP_VERBATIM = /(?:@\$?|\$@)"(?:[^"]+|"")*"?/
const RUST_RAW = /[bc]?r(?<hashes>#*)"[\s\S]*?(?:"\k<hashes>|$)/
/** Closed at once, unlike a lifetime. */
const RUST_CHARACTER = /'(?:\\.[^'\n]*|[^'\\\n])'/
const YAML_BLOCK = /[|>][-+\d]*[ \t]*(?:#.*)?\n\s*?(?<=\n)(?<margin> +)\S.*(?:\n+\k<margin>.*)*/
const YAML_QUOTED = /(?<![^\s[{,])(?:"(?:[^"\\]+|\\[\s\S])*"?|'(?:[^']+|'')*'?)/
const CSS_URL = /url\([^)"']*\)/
const ESCAPE = /\\[\s\S]/
/** Comments that the system or the compiler obeys. */
const SHEBANG = /^#!.*/
const GO_DIRECTIVE = /\/\/(?:go:|export ).*/

/** Not after `https:`, which may stand bare in JSX. */
const SLASHES = /(?<!\w:)\/\/.*/
const SLASH_STAR = /\/\*[\s\S]*?(?:\*\/|$)/
const NESTED_SLASH_STAR = /\/\*(?:\/\*[\s\S]*?\*\/|[\s\S])*?(?:\*\/|$)/
const HASH = /#.*/
const HASH_AFTER_SPACE = /(?<!\S)#.*/

const BRACES = { comments: [SLASHES, SLASH_STAR], spaces: 'none', lines: 'nothing' } as const
const NESTING = { ...BRACES, comments: [SLASHES, NESTED_SLASH_STAR] } as const
const SCRIPT = { comments: [HASH_AFTER_SPACE], spaces: 'one', lines: 'statement' } as const
const PREPROCESSOR = /^\s*#/

const SYNTAX_BY_EXTENSIONS: Record<string, Syntax> = {
  'js jsx mjs cjs ts tsx mts cts': {
    ...BRACES,
    strings: [SHEBANG, DOUBLE, SINGLE, TEMPLATE, REGEXP],
    closedLine: /\b(?:return|yield|break|continue)\s*(?:\/[/*].*)?$/,
  },
  'c h cc cpp cxx hh hpp m mm': { ...BRACES, strings: [CPP_RAW, DOUBLE, SINGLE], closedLine: PREPROCESSOR },
  cs: { ...BRACES, strings: [RAW_TRIPLE, CSHARP_VERBATIM, DOUBLE, SINGLE], closedLine: PREPROCESSOR },
  'java dart json jsonc proto': { ...BRACES, strings: [TRIPLE, DOUBLE, SINGLE] },
  go: {
    ...BRACES,
    strings: [GO_DIRECTIVE, DOUBLE, SINGLE, BACKTICKS],
    closedLine: /\breturn\s*(?:\/[/*].*)?$/,
  },
  rs: { ...NESTING, strings: [RUST_RAW, LONG_DOUBLE, RUST_CHARACTER] },
  'kt kts swift': { ...NESTING, strings: [RAW_TRIPLE, DOUBLE, SINGLE], lines: 'statement' },
  css: { ...BRACES, strings: [CSS_URL, DOUBLE, SINGLE], comments: [SLASH_STAR], spaces: 'one' },
  'scss less': { ...BRACES, strings: [CSS_URL, DOUBLE, SINGLE], spaces: 'one' },
  sql: {
    ...BRACES,
    strings: [RAW_SINGLE, LONG_DOUBLE, /\$\$[\s\S]*?(?:\$\$|$)/],
    comments: [/--.*/, SLASH_STAR],
  },
  'py pyi': {
    strings: [SHEBANG, TRIPLE, DOUBLE, SINGLE],
    comments: [HASH],
    spaces: 'none',
    lines: 'indented outside brackets',
  },
  'sh bash zsh': { ...SCRIPT, strings: [SHEBANG, ESCAPE, HEREDOC, LONG_DOUBLE, RAW_SINGLE] },
  rb: { ...SCRIPT, strings: [SHEBANG, HEREDOC, LONG_DOUBLE, LONG_SINGLE, REGEXP], spaces: 'all' },
  toml: { ...SCRIPT, strings: [TRIPLE, DOUBLE, RAW_SINGLE], comments: [HASH], spaces: 'none' },
  'yml yaml': { ...SCRIPT, strings: [YAML_BLOCK, YAML_QUOTED], spaces: 'all', lines: 'indented' },
}

const SYNTAX_BY_EXTENSION = new Map(
  Object.entries(SYNTAX_BY_EXTENSIONS).flatMap(([extensions, syntax]) =>
    extensions.split(' ').map((extension) => [extension, syntax] as const),
  ),
)

/** Undefined for prose, and for any language that is not known here. */
export function syntaxOf(path: string): Syntax | undefined {
  return SYNTAX_BY_EXTENSION.get(/\.(\w+)$/.exec(path)?.[1]?.toLowerCase() ?? '')
}
