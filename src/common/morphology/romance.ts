// Noun phrases of a language whose head comes first and whose nouns have no case.
import type { Gender, Nominal } from './types.ts';

export interface Word {
  /** With its accents, in the number that it was written in. */
  spelling: string;
  singular: string;
  isPlural: boolean;
  /** Set if it can be a noun. */
  gender?: Gender;
  isAdjective: boolean;
}

export interface RomanceRules {
  analyzeWord(word: string): Word | undefined;
  pluralize(word: string): string;
  /** Prepositions, articles and conjunctions. */
  functionWords: ReadonlySet<string>;
  /** Matches adjectives that precede their noun. */
  prenominal: RegExp;
  /** `de` before a word, with any elision. */
  addPreposition(word: string): string;
}

const NUMBER_OR_ACRONYM = /^(\d+|\p{Lu}[\p{Lu}\d]+)$/u;

export function parseRomanceNominal(text: string, rules: RomanceRules): Nominal | undefined {
  const words = text.trim().split(/\s+/);
  const headIndex = words.length > 1 && rules.prenominal.test(words[0].toLowerCase()) ? 1 : 0;
  const head = rules.functionWords.has(words[headIndex])
    ? undefined
    : rules.analyzeWord(words[headIndex].toLowerCase());
  if (!head?.gender || rules.functionWords.has(words[words.length - 1])) return undefined;
  // The head and the adjectives beside it agree in number. What follows them is invariable.
  const agreeing = [...words.slice(0, headIndex).map((word) => rules.analyzeWord(word.toLowerCase())), head];
  const rest: string[] = [];
  let needsPreposition = true;
  for (const word of words.slice(headIndex + 1)) {
    const [, elided = '', bare] = /^([dl]['’])?(.*)$/.exec(word) as RegExpExecArray;
    const isFunctionWord = rules.functionWords.has(word);
    const analysis = isFunctionWord ? undefined : rules.analyzeWord(bare.toLowerCase());
    if (isFunctionWord || NUMBER_OR_ACRONYM.test(bare)) rest.push(word);
    else if (!analysis) return undefined;
    else if (elided || !needsPreposition) rest.push(elided + analysis.spelling);
    else if (analysis.isAdjective && rest.length) rest.push(analysis.spelling);
    else if (analysis.isAdjective) agreeing.push(analysis);
    // "año publicación" omits one preposition. In a longer run of nouns, their relations are unknown.
    else if (rest.length) return undefined;
    else rest.push(rules.addPreposition(analysis.spelling));
    needsPreposition = !isFunctionWord;
  }
  if (!agreeing.every((word) => word !== undefined)) return undefined;
  const inflectWord = ({ spelling, singular, isPlural }: Word, toPlural: boolean): string =>
    toPlural ? (isPlural ? spelling : rules.pluralize(singular)) : singular;
  return {
    head: head.singular,
    gender: head.gender,
    isPlural: head.isPlural,
    adjectiveStems: [],
    inflect: (isPlural) => [...agreeing.map((word) => inflectWord(word, isPlural)), ...rest].join(' '),
  };
}
