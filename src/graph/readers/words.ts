import pluralize from 'pluralize';
import { splitCamelCase, splitCompound } from '../../common/index.ts';

const MAX_LABEL_LENGTH = 1000;
const ACRONYMS = new Set('id url uri gdp isbn issn iata icao iso doi sku ceo imdb hdi bmi cpu vat'.split(' '));

/** Databases and spreadsheets often drop a header's case, which leaves "unitprice". These words are told apart again. */
const HEADER_WORDS = new Set(
  `id name date code type number title first last full given family birth death hire start end order ship shipped
  required unit units price quantity per in on of to by via stock reorder level product category customer supplier
  employee shipper territory region description company contact postal address city country phone home reports
  courtesy photo path album artist track genre author book movie film release year total count user manager
  department student course team player place invoice billing parent`.split(/\s+/),
);

/** Names that say nothing of what a table holds. */
const EMPTY_WORDS = new Set(
  `datum data dataset table sheet list file export result record row item entry entity detail fact stat info input output
  content value node vertex edge link relation relationship rel triple graph copy final new all test sample example
  part latest header standard tabelle feuil hoja blad foglio planilha`.split(/\s+/),
);

export function isUpperCase(text: string): boolean {
  return !/\p{Ll}/u.test(text);
}

/** "unitPrice (USD)" gives "unit price (USD)". Where the names around it are all in capitals, capitals mean nothing. */
export function toLabel(text: string, ignoresCase = false): string {
  const name = text.length > MAX_LABEL_LENGTH ? text.slice(0, MAX_LABEL_LENGTH).toWellFormed() : text;
  const [, body, unit] = /^(.+?)[([]([^()[\]]+)[)\]]$/s.exec(name) ?? [name, name];
  const isConstant = ignoresCase || (isUpperCase(body) && /\p{L}{2}[_ ]\p{L}{2}/u.test(body));
  const words = splitCamelCase(body)
    .split(/[\s_.:/-]+/)
    .filter(Boolean)
    .flatMap((word) => {
      const lower = word.toLowerCase();
      const known = splitCompound(lower, (part) => HEADER_WORDS.has(part));
      if (known) return known;
      return !isConstant && /^\p{Lu}[\p{Lu}\d]{1,3}$/u.test(word) ? word : lower;
    })
    .map((word) => (ACRONYMS.has(word) ? word.toUpperCase() : word));
  return (words.join(' ') || body.trim()) + (unit ? ` (${ignoresCase ? unit.toLowerCase() : unit})` : '');
}

/** For comparing names whatever their case and spacing. */
export function toHeaderKey(name: string): string {
  return name.toLowerCase().replace(/[^\p{L}\d]/gu, '');
}

export function isPlural(word: string): boolean {
  return !/(?:ics|ss|us|is)$/.test(word) && pluralize.singular(word) !== word;
}

export function singularizePhrase(phrase: string): string {
  return phrase.replace(/(?<!\S)\S+$/, (word) => (isPlural(word) ? pluralize.singular(word) : word));
}

/** The words of a file's or a sheet's name that may say what it holds: "Films export (2)" gives "films". */
export function getContentWords(name: string): string[] {
  const words =
    toLabel(name, isUpperCase(name))
      .toLowerCase()
      .match(/\p{L}{2,}/gu) ?? [];
  return words.filter((word) => !EMPTY_WORDS.has(singularizePhrase(word)));
}

/** "world-capitals" holds capitals, and so does "capitals of Europe". */
export function findNounInName(name: string): string | undefined {
  const [phrase] = getContentWords(name)
    .join(' ')
    .split(/ (?:of|by|in|with|from) /);
  const last = phrase.split(' ').at(-1) ?? '';
  if (last === 'species' || last === 'series') return last;
  return last.length > 3 && isPlural(last) ? singularizePhrase(last) : undefined;
}

/** A header as a noun, unless it is one such as "item" that fits any table. */
export function findNounInHeader(label: string): string | undefined {
  const noun = singularizePhrase(label.replace(/ ?\([^()]*\)$/, ''));
  return /^[\p{L} ]{3,}$/u.test(noun) && !EMPTY_WORDS.has(noun) ? noun : undefined;
}

/** Underscores stand for spaces in a name that has none. */
export function toReadableName(name: string): string {
  return /\s/.test(name) ? name : name.replace(/_+/g, ' ').trim() || name;
}
