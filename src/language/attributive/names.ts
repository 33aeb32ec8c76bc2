// Inflects a name: with an article of its own, after a noun in apposition, or bare.
import type { Noun } from '../../common/english/index.ts';
import { getMorphology, type Nominal } from '../../common/morphology/index.ts';
import type { Mention } from '../request.ts';
import type { NameForm, Syntax } from './syntax.ts';

const UNITS = new Map(Object.entries({ m: 'meter', km: 'kilometer', g: 'gram', min: 'minute', ha: 'hectare' }));

export function parseNoun(lang: string, text: string | undefined): Nominal | undefined {
  return text ? getMorphology(lang)?.parseNominal(text.toLowerCase()) : undefined;
}

/** A source's noun may have lost a final "s" to English inflection, as "pays" does. */
export function parseSourceNoun(lang: string, noun: Noun | undefined): Nominal | undefined {
  return parseNoun(lang, noun?.singular) ?? parseNoun(lang, noun?.plural);
}

/** Returns undefined unless `word` is one of the language's institution nouns. */
export function parseInstitutionNoun(
  { lang, institutionNouns }: Syntax,
  word: string | undefined,
): Nominal | undefined {
  const noun = parseNoun(lang, word);
  return noun && institutionNouns.test(noun.head) ? noun : undefined;
}

/** What follows the noun in a row's description, if the description is in the noun's language: "del 3 de mayo de 2023". */
export function getDescriptionComplement({ isDescribed, noun, answer: { label } }: Mention): string | undefined {
  return isDescribed && noun && label.toLowerCase().startsWith(`${noun.singular.toLowerCase()} `)
    ? label.slice(noun.singular.length + 1)
    : undefined;
}

/** The name of a unit in the plural, if `symbol` is one that is awkward to read on its own. */
export function spellUnit(lang: string, symbol: string): string {
  const unit = UNITS.get(symbol);
  if (!unit) return symbol;
  const parts = new Intl.NumberFormat(lang, { style: 'unit', unit, unitDisplay: 'long' }).formatToParts(2);
  return parts.find(({ type }) => type === 'unit')?.value ?? symbol;
}

export function inflectName(syntax: Syntax, mention: Mention, form: NameForm): string {
  const { label } = mention.answer;
  const noun = parseSourceNoun(syntax.lang, mention.noun);
  const complement = getDescriptionComplement(mention);
  if (noun && complement && form === 'genitive' && syntax.renderOccasion) return syntax.renderOccasion(noun, label);
  if (noun && complement) return syntax.describe(noun, false, [complement])[form].join(' ');
  const isInstitution = noun !== undefined && syntax.institutionNouns.test(noun.head);
  const isAppositive = noun !== undefined && syntax.appositiveNouns.test(noun.head);
  // A town or a novel may be called "Castillo de Locubín" or "Casa de muñecas".
  const institution = !noun || isInstitution || isAppositive ? syntax.inflectInstitution(label) : undefined;
  if (institution) return institution[form];
  if (noun && (isInstitution || (isAppositive && !label.toLowerCase().includes(noun.head))))
    return syntax.describe(noun, false, [syntax.quoteName?.(label) ?? label])[form].join(' ');
  return form === 'nominative' ? syntax.renderNominative(mention) : syntax.renderGenitive(mention);
}
