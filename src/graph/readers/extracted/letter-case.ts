// Restores the letter case of names that an extractor wrote in capitals.
import { capitalize, FUNCTION_WORDS, isKnown } from '../../../common/english/index.ts';
import { findMode } from '../../../common/index.ts';
import { findName } from '../clues/index.ts';
import { isUpperCase } from '../words.ts';

const WORD = /[\p{L}\p{N}]+(?:['’]\p{L}+)?/gu;
/** A word of at most this length that neither the descriptions nor the dictionary has is an acronym. */
const MAX_ACRONYM_LENGTH = 4;
/** Within a longer name, "SAN" and "PALO" are words. */
const SYLLABLES = /^[^AEIOU]?[AEIOU]([^AEIOU]{1,2}[AEIOU]?|[AEIOU][^AEIOU])$/;

export class CaseRestorer {
  /** For each word in lower case, its commonest spelling in the descriptions. */
  private readonly spellings = new Map<string, string>();

  constructor(sentences: string[]) {
    const words = sentences.flatMap((sentence) => sentence.match(WORD) ?? []);
    for (const [key, group] of Map.groupBy(words, (word) => word.toLowerCase())) {
      this.spellings.set(key, findMode(group) as string);
    }
  }

  /** `sentences` are about the entity: their spelling of the whole name wins. */
  restore(name: string, sentences: string[]): string {
    if (!isUpperCase(name)) return name;
    const occurrences = sentences.flatMap((sentence) =>
      findName(sentence, name).map(({ start }) => sentence.slice(start, start + name.length)),
    );
    const stated = findMode(occurrences);
    if (stated) return isKnown(stated.split(/[ -]/)[0]) ? capitalize(stated) : stated;
    const isCommand = /_| [/-]\p{L}/u.test(name);
    return name.replace(WORD, (word, offset: number) => {
      const lower = word.toLowerCase();
      const spelling = this.spellings.get(lower);
      if (offset > 0 && FUNCTION_WORDS.has(lower)) return lower;
      if (isCommand) return spelling ?? lower;
      if (spelling && (spelling !== word || word.length <= MAX_ACRONYM_LENGTH || !isKnown(lower)))
        return capitalize(spelling);
      const isWord = isKnown(lower) || (word.length > 2 && offset === 0 && word !== name && SYLLABLES.test(word));
      return /\d|^[IVX]+$/.test(word) || (word.length <= MAX_ACRONYM_LENGTH && !isWord) ? word : capitalize(lower);
    });
  }
}
