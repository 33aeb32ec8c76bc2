// The spellings of a name that a reply may use.
import { memoize } from '../memoize.ts';
import type { Language } from './languages.ts';
import { type Token, tokenize } from './tokens.ts';

/** Words that a name may gain or lose at either end. */
const GENERIC_WORDS = new Set(
  'mount mt lake river inc ltd llc plc corp corporation co gmbh fc mr mrs ms dr sir dame lord professor'.split(' '),
);
const PERSON_QUESTION =
  /\b(?:who|whom|whose|wer|qui[eé]n|qui|person|people|(?:wo)?m[ae]n|(?:auth|direct|act|invent|creat|edit|sculpt|senat|govern|may|emper)ors?|(?:writ|compos|play|paint|sing|driv|found|produc|manag|philosoph|lead|design|discover|custom|explor|winn)ers?|\w+ists?|architects?|presidents?|poets?|actress|laureates?|employees?|astronauts?|athletes?|coach)\b/i;
const PERSON_NAME = /^\p{Lu}[\p{L}.'’-]*(?: [\p{L}.'’-]+){0,3} \p{Lu}\p{Ll}[\p{L}'’-]+$/u;
const ORGANIZATION_NAME =
  /^(?:The|New|North|South|East|West|United) | (?:of|and) | (?:City|United|Records|Studios?|Pictures|Company|Group|University|Press|Books|Motors|Party|Band|Jr|Sr)$/;
const MAX_CACHED_NAMES = 100_000;

export function isGenericWord({ text }: Token): boolean {
  return GENERIC_WORDS.has(text);
}

export function asksForPerson(question: string): boolean {
  return PERSON_QUESTION.test(question);
}

export function removeQualifier(label: string): string {
  const index = label.lastIndexOf(' (');
  return index > 0 && label.endsWith(')') ? label.slice(0, index) : label;
}

/** The first and last word of a label that has the form of a person's name. */
export function splitPersonName(label: string): { givenName: string; surname: string } | undefined {
  const name = removeQualifier(label);
  if (!PERSON_NAME.test(name) || ORGANIZATION_NAME.test(name)) return undefined;
  return { givenName: name.slice(0, name.indexOf(' ')), surname: name.slice(name.lastIndexOf(' ') + 1) };
}

function computeSpellings(label: string, language: Language): Token[][] {
  const spellings: Token[][] = [];
  const addSpellings = (text: string): void => {
    const tokens = tokenize(text, language);
    spellings.push(tokens);
    if (tokens.length < 2) return;
    if (language.articles.has(tokens[0].text) || isGenericWord(tokens[0])) spellings.push(tokens.slice(1));
    else if (isGenericWord(tokens[tokens.length - 1])) spellings.push(tokens.slice(0, -1));
  };
  addSpellings(label);
  if (removeQualifier(label) !== label) addSpellings(removeQualifier(label));
  if (/[äöü]/i.test(label)) addSpellings(label.replace(/[äöü]/gi, (letter) => `${letter.normalize('NFD')[0]}e`));
  // A row that is named by its key, such as "invoice 404", is also named by the key alone.
  const key = /^(?:[a-z]+ ){1,3}#?([A-Z]*-?\d[\w-]*)$/.exec(label)?.[1];
  if (key) addSpellings(key);
  return spellings;
}

const getSpellingCache = memoize((language: Language) =>
  memoize((label: string) => computeSpellings(label, language), MAX_CACHED_NAMES),
);

/** The label, and the label without its qualifier, article or generic word. */
export function listNameSpellings(label: string, language: Language): Token[][] {
  return getSpellingCache(language)(label);
}
