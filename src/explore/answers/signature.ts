// A signature is a question without articles, tense, number and the position of the auxiliary, so "In which city was
// Munch born?" and "munch was born in what city" share one. Word order is kept, since it encodes the roles, and so is
// every other word: one that no wording contains prevents a match.

import { lemmatizePast, lemmatizePresent, PREPOSITIONS, singularize } from '../../common/english/index.ts';
import { memoize } from '../../common/index.ts';
import { ARTICLES, COPULAS, DO_FORMS, QUESTION_WORDS } from '../question-text.ts';

/** Placeholders for what a question names, and for the noun in "which city". Folded words have no capitals. */
export const NAME = 'NAME';
export const NOUN = 'NOUN';

const SYNONYMS = new Map(
  Object.entries({
    which: 'what',
    whom: 'who',
    situated: 'locate',
    colour: 'color',
    metre: 'meter',
    kilometre: 'kilometer',
    maker: 'manufacturer',
  }),
);

export const lemmatize: (word: string) => string = memoize((word: string): string => {
  const lemma = lemmatizePast(word) ?? lemmatizePresent(word) ?? singularize(word);
  return SYNONYMS.get(word) ?? SYNONYMS.get(lemma) ?? lemma;
});

/** Filler phrases, and idioms that the grammar words differently. */
const IDIOMS: [RegExp, string][] = [
  [/^\d+ (?=wh)/, ''],
  [/^(?:(?:can|could) you tell me|do you know|tell me|please) | please$/g, ''],
  [/^(?:list|show|show me|give me)(?: all)?(?: of)? /, 'what are '],
  [/^(what|who) (is|was|are) (?:the names? of|all|all of) the /, '$1 $2 the '],
  [/^what are the (\S+(?: \S+)?) (?:that|which|who) /, 'what $1 '],
  [/^what are the (\S+(?: \S+)?) (\S+ by NAME)$/, 'what $1 are $2'],
  [/^((?:what|which)(?: \S+){0,2}) can (?=(?:the |an? )?NAME )/, '$1 does '],
  [/ (located )?on (a|the) (world )?map$/, ''],
  [/ (?:come|comes|came) out(?=$| (?:in|on) NAME$)/, ' is released'],
  [/^(?!wh)(\S+ (?:\S+ )?)(\S+ by NAME)$/, 'what $1are $2'],
  [/^((?:what|which)(?: \S+){0,2}) (?:has|have) ((?:the )?NAME) been /, '$1 is $2 '],
  [/^((?:what|which)(?: \S+){0,2}) (?:has|have) ((?:the )?NAME \w+(?:ed|en)\b)/, '$1 did $2'],
  [/\bphone number\b/, 'phone'],
  [/^(?!wh)(\S+s) ((?:\w+ed|born) (?:in|on|at|for) NAME)$/, 'what $1 are $2'],
  [/ get released$/, ' is released'],
  [/^where (?:exactly|in the world) /, 'where '],
  [/^what is the location of (?:the )?NAME$/, 'where is NAME located'],
];

/** The words that `rewriteIdioms` may remove. */
export const IDIOM_WORDS: ReadonlySet<string> = new Set(
  IDIOMS.flatMap(([{ source }]) => source.match(/(?<!\\)[a-z]+/g) ?? []),
);

export function rewriteIdioms(words: string[]): string[] {
  return IDIOMS.reduce((text, [idiom, plain]) => text.replace(idiom, plain), words.join(' ')).split(' ');
}

/** Moves the question word and its noun to the front, and strands the preposition. */
export function frontQuestionWord(words: string[]): string[] {
  const index = words.findIndex((word) => QUESTION_WORDS.has(word));
  if (index === 1 && PREPOSITIONS.has(words[0])) return [...words.slice(1), words[0]];
  return index > 0 && words.indexOf(NAME) < index ? [...words.slice(index), ...words.slice(0, index)] : words;
}

export const isIgnoredWord = (word: string): boolean => ARTICLES.has(word) || COPULAS.has(word) || DO_FORMS.has(word);

export function toSignature(words: string[]): string {
  const lemmas = words
    .filter((word) => !isIgnoredWord(word))
    .map((word) => (word === NAME || word === NOUN || word === 's' ? word : lemmatize(word)));
  return `${lemmas.join(' ')}${words.some((word) => COPULAS.has(word)) ? ' BE' : ''}`;
}
