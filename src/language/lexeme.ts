// A predicate's words and the facts about it that affect grammar. No other file of this module reads a `Predicate`.

import { FUNCTION_WORDS, isNoun, lemmatizePast, lemmatizePresent, type Noun, toNoun } from '../common/english/index.ts';
import { type Forms, memoizeWeakly, type Template, type ValueType } from '../common/index.ts';
import type { Phrasing } from '../schema/index.ts';
import { type Predicate, sampleEvenly, type ValueKind } from '../schema/index.ts';

export type End = 'subject' | 'object';

export interface Lexeme {
  label: string;
  /** The language of its words, if known. */
  lang?: string;
  valueKind: ValueKind;
  valueType: ValueType;
  /** Sentences that state the fact. */
  says: readonly string[];
  forms: Forms;
  templates: readonly Template[];
  /** The label as a noun, if it is one. */
  labelNoun?: Noun;
  /** What each end certainly is. */
  nouns: Partial<Record<End, Noun>>;
  /** What the object is to the subject, such as `capital`. */
  roleNoun?: Noun;
  /** `long`, `longest` and `shortest`. */
  adjectives?: { plain: string; most: string; least: string };
  unit?: string;
  isSymmetric: boolean;
  isTransitive: boolean;
  /** Its numbers are names, such as shirt numbers. */
  isNominal: boolean;
  /** Its values, alone or with others, identify a row. */
  isKey: boolean;
  /** It leads from an observation to the entity observed. */
  isRowSubject?: boolean;
  /** Its sentences come from a lexicon file. */
  hasUserSentences: boolean;
  /** A lexicon file changed its label or sentences. */
  isCustomized: boolean;
  /** The precision of all its dates. It never depends on one answer, which the wording would then reveal. */
  precision?: 'year' | 'day';
}

const PRECISION_SAMPLE_SIZE = 200;

export function getOppositeEnd(end: End): End {
  return end === 'subject' ? 'object' : 'subject';
}

/** Whether a formatted date starts with a day of the month. */
export function hasDayOfMonth(label: string): boolean {
  return /^\d{1,2}(\.|er)? (?!BC|v\.|a\.|av\.)\p{L}/u.test(label);
}

function inferPrecision({ values, statistics }: Predicate): Lexeme['precision'] {
  const labels = sampleEvenly(statistics.objects, PRECISION_SAMPLE_SIZE).flatMap((id) => values.getLabel(id) ?? []);
  if (labels.every(hasDayOfMonth)) return 'day';
  return labels.every((label) => /^\d+( BC)?$/.test(label)) ? 'year' : undefined;
}

/** The label as a singular noun, if it is certainly no verb phrase. */
function parseLabelNoun(label: string, says: readonly string[], isQuantity: boolean): Noun | undefined {
  const words = label.split(' ');
  const isVerbal = (word: string): boolean =>
    FUNCTION_WORDS.has(word) || (lemmatizePresent(word) ?? lemmatizePast(word)) !== undefined;
  // "#X# scored #Y# for flavor" does not make "flavor" a quantity.
  const isConfirmed = !isQuantity || says.some((sentence) => sentence.includes(`${label} of #`));
  const isNominal = words.every(isNoun) && !words.some(isVerbal) && toNoun(label).singular === label;
  return isNominal && isConfirmed ? toNoun(label) : undefined;
}

/** The lexeme of a predicate that no graph describes. */
export function createLexeme(phrasing: Phrasing): Lexeme {
  const { label, lang, values, says, forms, templates, nouns, unit } = phrasing;
  return {
    label,
    lang,
    valueKind: values,
    valueType: ({ number: 'quantity', time: 'date' } as const)[values as 'number' | 'time'] ?? values,
    says,
    forms,
    templates,
    labelNoun:
      phrasing.asNoun ?? (phrasing.origin === 'user' ? parseLabelNoun(label, says, values === 'number') : undefined),
    nouns,
    roleNoun: phrasing.role,
    adjectives: phrasing.scale,
    unit,
    isSymmetric: phrasing.symmetric,
    isTransitive: false,
    isNominal: phrasing.nominal,
    isKey: false,
    hasUserSentences: phrasing.origin === 'user',
    isCustomized: phrasing.hasUsersWords,
  };
}

export const getLexeme: (predicate: Predicate) => Lexeme = memoizeWeakly((predicate: Predicate): Lexeme => {
  const { valueType, transitive, role } = predicate.semantics;
  const lexeme = createLexeme(predicate.phrasing);
  return {
    ...lexeme,
    valueType,
    isTransitive: transitive,
    isKey: role === 'name' || role === 'qualifier',
    isRowSubject: role === 'name',
    precision: lexeme.valueKind === 'time' ? inferPrecision(predicate) : undefined,
  };
});
