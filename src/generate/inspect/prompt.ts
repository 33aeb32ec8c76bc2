import { describeDisclosure, formatPrompt, type Profile } from '../../schema/index.ts';

/** The request for a chat window. Its reply, saved as it is, is a file for `readLexicon`. */
export function formatLlmPrompt({ annotation }: Profile): string {
  return formatPrompt(annotation.summary);
}

/** What that request holds of the source, and what it omits. */
export function describeLlmPrompt({ annotation }: Profile): string {
  return describeDisclosure(annotation.summary);
}
