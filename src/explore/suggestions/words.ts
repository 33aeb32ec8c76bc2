import { createWordSet, FUNCTION_WORDS, fold } from '../../common/english/index.ts';

/** Words that carry no topic information. */
export const STOP_WORDS: ReadonlySet<string> = new Set([
  ...FUNCTION_WORDS,
  ...createWordSet(
    'why can could should would will must am i me my you your he him his she her we our they them there t',
  ),
]);

/** Folded words. C++ and C# stay apart, and each ideograph counts as a word, since no spaces mark those off. */
export function tokenizeQuery(text: string): string[] {
  return fold(text).match(/\p{sc=Han}|(?:(?!\p{sc=Han})[\p{L}\p{N}])+[+#]*/gu) ?? [];
}
