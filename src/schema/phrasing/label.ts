// Tidies a predicate's label into the words that the rules and the built-in lexicon expect.
import {
  capitalize,
  createWordMap,
  createWordSet,
  FUNCTION_WORDS,
  identifierToWords,
  isKnown,
  isProper,
  lookUp,
} from '../../common/english/index.ts';
import { splitCompound } from './compounds.ts';
import type { Usage } from './entry.ts';
import { parseBracketedUnit, splitUnit } from './units.ts';

export interface NormalizedLabel {
  label: string;
  unit?: string;
}

const ABBREVIATIONS = createWordMap(`addr=address amt=amount avg=average dept=department dist=distance desc=description
  dob=date_of_birth elev=elevation lang=language lat=latitude lon=longitude lng=longitude max=maximum min=minimum
  mgr=manager mfr=manufacturer num=number nr=number org=organization pct=percentage qty=quantity temp=temperature
  yr=year id=ID isa=is_a pos=position cat=category wt=weight ht=height cnt=count dt=date acct=account cust=customer
  emp=employee prev=previous wifi=Wi-Fi imdb=IMDb ph=pH elo=Elo est=estimated`);
/** Short for these only when they are the whole label. */
const WHOLE_LABELS = createWordMap('pop=population boil=boiling_point melt=melting_point long=longitude no=number');
const ACRONYMS =
  createWordSet(`api bmi ceo cfo cpu cto doi ean esrb fifa gdp gpa gps gpu hr iata icao ip isbn isin iso isrc
  issn mpaa mvp orcid os sku smiles tv uk upc url usa usb vat vin`);
/** Acronyms whose last letter already stands for "number" or "code". */
const IDENTIFIERS = createWordSet('DOI EAN ISBN ISIN ISRC ISSN ORCID SKU UPC VIN');
/** A short unknown word before one of these names a scheme: "ATC code", "IMO number". */
const SCHEME_HEADS = createWordSet('code number ID rating score index rank ranking class classification status level');
const CODED = createWordSet('country region state province currency language');
const NATIONAL =
  createWordSet(`arabic chinese dutch english french german greek hebrew hindi italian japanese korean latin
  portuguese roman russian spanish`);
/** A longer label in title case is more likely a name: "Red List of Threatened Species". */
const LONGEST_HEADING = 4;
const LONGEST_ACRONYM = 4;
const LONGEST_SHOUTED_ACRONYM = 6;

const ASIDE = /^(.{1,200}?)\s{0,9}[([]([^)\]]{0,200})[)\]]\s*$/;
/** "attributed-to" and "is-part-of", but not "spin-off". */
const KEBAB_CASE = /^[a-z-]+-(to|of|by|in|on|at|for|with|from)$|^(is|has)-[a-z-]+$/;
/** The value of an "author ID" that leads to a typed thing is the author. */
const FOREIGN_KEY = / (ID|ids|ref|fk)$/;
const POSTAL_FIELD = /^(ship|bill) (?:to )?(name|address|city|region|state|country|postal code|zip)$/;
/** A verb and its particle that make one noun: "check-in date". */
const PHRASAL_NOUN =
  /^(check|move|sign|drop|pick|kick|take|follow) (in|out|up|off)(?= [^ ]+$)(?! (at|to|on|with|from|for|of)$)|runner up|spin off/;

/** "Number of Floors" is in title case, where "distance from Earth" holds a name. */
function removeTitleCase(words: string[], label: string): string[] {
  const isTitle =
    words.length <= LONGEST_HEADING &&
    label.split(' ').every((word) => FUNCTION_WORDS.has(word) || !/^\p{Ll}/u.test(word));
  const isCommon = (word: string): boolean => /^\p{Lu}\p{Ll}+$/u.test(word) && !isProper(word);
  return isTitle ? words.map((word) => (isCommon(word) ? word.toLowerCase() : word)) : words;
}

/** WordNet knows ICAO and IMO, each as the name of one organization. */
function isOrganizationName(word: string): boolean {
  const { noun, verb, topic } = lookUp(word);
  return noun === 1 && !verb && topic === 'group';
}

function normalizeWord(word: string, position: number, words: string[]): string {
  const isAlone = words.length === 1;
  const lower = word.toLowerCase();
  // A shouted word is an acronym only if no dictionary has it.
  if (isAlone && /^[A-Z]{4,}$/.test(word) && !ACRONYMS.has(lower))
    return isKnown(lower) || word.length > LONGEST_SHOUTED_ACRONYM || word.endsWith('ED') ? lower : word;
  if (NATIONAL.has(word) && !isAlone) return capitalize(word);
  const next = ABBREVIATIONS.get(words[position + 1]) ?? words[position + 1];
  const mayBeAcronym =
    (isAlone || SCHEME_HEADS.has(next)) && /^[a-z]{2,}$/.test(word) && word.length <= LONGEST_ACRONYM;
  const isAcronym =
    ACRONYMS.has(word) ||
    (mayBeAcronym &&
      (!isKnown(word) || (isOrganizationName(word) && /^(code|number)$/.test(next))) &&
      !word.endsWith('ed'));
  return ABBREVIATIONS.get(word) ?? (isAcronym ? word.toUpperCase() : word.replace('colour', 'color'));
}

/** Supplies the word that a terse column name leaves out: "element number", "ICAO code", "country code". */
function completeLabel(label: string, { subjectType, areCodes }: Usage): string {
  if (/^(number|code|ID)$/.test(label) && subjectType) return `${subjectType.singular} ${label}`;
  if (!areCodes || label.includes(' ') || IDENTIFIERS.has(label)) return label;
  if (CODED.has(label)) return `${label} code`;
  return label.length <= LONGEST_ACRONYM && (!lookUp(label).noun || isOrganizationName(label))
    ? `${label.toUpperCase()} code`
    : label;
}

export function normalizeLabel(raw: string, usage: Usage): NormalizedLabel {
  const isNumeric = usage.values === 'number';
  const [, main = raw, aside] = raw.match(ASIDE) ?? [];
  const bare = main
    .replace(/[?:]$/, '')
    .replace(KEBAB_CASE, (text) => (isKnown(text) ? text : text.replaceAll('-', ' ')))
    .replace(/^# ?(of )?/, 'number of ');
  const spaced = removeTitleCase(identifierToWords(bare).split(' '), bare);
  const plain = spaced.length === 1 ? splitCompound(spaced[0]) : spaced;
  const stated = aside && isNumeric ? parseBracketedUnit(aside) : undefined;
  const { words, unit } = isNumeric && !stated ? splitUnit(plain) : { words: plain, unit: stated };
  // "population (2020)" and "population (2010)" must not read alike.
  const qualifier = isNumeric && !stated && /^\w{2,}$/.test(aside ?? '') ? [aside.toLowerCase()] : [];
  const text = [...qualifier, ...words]
    .map(normalizeWord)
    .join(' ')
    .replace(/\b(co|non|pre|ex) /, '$1-')
    .replace(PHRASAL_NOUN, (noun) => noun.replace(' ', '-'))
    .replace(POSTAL_FIELD, (_, verb: string, field: string) => `${verb === 'ship' ? 'shipping' : 'billing'} ${field}`)
    .replace(/ no$/, ' number');
  const meant = usage.objectType ? text.replace(FOREIGN_KEY, '') : text;
  return { label: completeLabel(WHOLE_LABELS.get(words.join(' ')) ?? meant, usage), unit };
}
