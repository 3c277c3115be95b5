import { LanguageDescription } from '@codemirror/language'
import { languages } from '@codemirror/language-data'

export function findLanguage(path: string): LanguageDescription | null {
  return LanguageDescription.matchFilename(languages, path.slice(path.lastIndexOf('/') + 1))
}
