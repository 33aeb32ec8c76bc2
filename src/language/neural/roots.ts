// A wording as the roots of the words that carry its meaning.
import { stemmer } from 'stemmer';
import { createWordSet, lemmatizePast, singularize } from '../../common/english/index.ts';
import { memoize } from '../../common/index.ts';
import { tokenizeText } from '../../ml/model/index.ts';

/** Words that only hold a sentence together. Whether they do so in the right way is for the near misses to show. */
export const GRAMMATICAL_WORDS: ReadonlySet<string> =
  createWordSet(`a an the is are was were be has have had do does did its their that which what who whom whose
  where when one ones both and in on at of by with to from for as among 's , ?`);

/** One for "owner", "owns" and "owned". */
const extractRoot = memoize((word: string): string =>
  stemmer(lemmatizePast(word) ?? singularize(word)).replace(/(?<=...)(er|or|e|i)$/, ''),
);

export const extractRoots: (text: string) => string[] = memoize(
  (text: string): string[] =>
    tokenizeText(text.replace(/#[^#]*#/g, ' '))
      .filter((word) => !GRAMMATICAL_WORDS.has(word))
      .map(extractRoot),
  50_000,
);

/** The roots of each way to say a predicate, its label being one. */
export function listSentenceRoots({ label, says }: { label: string; says: readonly string[] }): string[][] {
  return [label, ...says].map(extractRoots);
}

/** What `these` has more often than `those`. */
export function subtractWords(these: string[], those: string[]): string[] {
  const left = [...these];
  for (const word of those) if (left.includes(word)) left.splice(left.indexOf(word), 1);
  return left;
}

export interface Change {
  lost: string[];
  gained: string[];
}

export function diffRoots(draft: string, wording: string): Change {
  const [had, has] = [extractRoots(draft), extractRoots(wording)];
  return { lost: subtractWords(had, has), gained: subtractWords(has, had) };
}
