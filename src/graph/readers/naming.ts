// Which column, or which property of a node, says what an entity is called.
import { computeShare, findMode } from '../../common/index.ts';
import { computeDistinctRatio } from './statistics.ts';
import { isDate } from './values/index.ts';
import { findNounInHeader, toHeaderKey } from './words.ts';

export interface Field {
  label: string;
  /** The values that are there, one for each row that has one. */
  values: string[];
}

const NAME_HEADERS = ['name', 'fullname', 'displayname', 'commonname', 'englishname', 'nameen', 'title', 'label'];
const NAME_WORD = /(?:name|title)$|^(?:nom|nombre|nome|naam|titre|título|titel)\b/;
const FOREIGN_NAME_HEADER = /^(?:nom|nombre|titre|intitulé|t[ií]tulo|titel)$/;
const GIVEN_NAME = /^(?:firstname|givenname|forename|first)$/;
const FAMILY_NAME = /^(?:lastname|familyname|surname|last)$/;
const KEY_HEADER = /^(?:(.+) )?(?:ID|key|code|no|number|uuid)$/i;
/** Rows that are known by a number. A name in such a row belongs to another entity. */
const TRANSACTION_NOUN =
  /\b(?:order|invoice|transaction|payment|sale|purchase|booking|reservation|shipment|review|visit|loan)$/;
const NOT_A_NAME =
  /\b(?:ID|key|code|symbol|abbreviation|date|status|type|category|address|email|notes?|comments?|gender|sex)$|^(?:tipo|typ|categor[ií]a|catégorie|kategorie|sexo|sexe|geschlecht)\b/;

const MAX_NAME_LENGTH = 100;
/** A link, a hexadecimal number or an e-mail address. */
const MACHINE_READABLE = /:\/\/|^0x|@[^@]+\./;
const SHORT_CODE = /^(?:[A-Z\d-]{1,5}|\w\w)$/;
/** A column is of a kind if this share of its values are; the rest may be errors. */
const MIN_MATCHING_SHARE = 0.8;
/** The least variety among names, which may repeat a little. */
const MIN_DISTINCT_RATIO = 0.7;
const DEFINITIONS = { minCount: 3, minShare: 0.6 };

export function isKeyHeader(label: string): boolean {
  return KEY_HEADER.test(label) && label !== 'number';
}

/** Whether a key is a surrogate, as opposed to a code or number that people use. */
export function isIdHeader(label: string): boolean {
  return /\b(?:ID|key|uuid)$/.test(label);
}

/** Whether a header denotes a row's position in its own table, so that it never refers to another. */
export function isRowNumberHeader(label: string): boolean {
  return /^(?:key|row|record) ID$/.test(label);
}

/** "order" for "order ID". */
export function getKeyNoun(label: string): string | undefined {
  return isRowNumberHeader(label) ? undefined : findNounInHeader(KEY_HEADER.exec(label)?.[1] ?? '');
}

/** "product" for "product name", and "country" for "country". */
export function getNameNoun(label: string): string | undefined {
  if (NAME_HEADERS.includes(toHeaderKey(label)) || /^(?:official|short|long|first|last|given|family) /.test(label))
    return;
  return findNounInHeader(label.replace(/(?:^| )(?:name|title|label|description|desc)$|^name of (?:the )?/, ''));
}

function containsNames({ values }: Field): boolean {
  return (
    computeShare(
      values,
      (value) =>
        value.length <= MAX_NAME_LENGTH && /\p{L}/u.test(value) && !isDate(value) && !MACHINE_READABLE.test(value),
    ) >= MIN_MATCHING_SHARE
  );
}

function containsCodes({ values }: Field): boolean {
  return computeShare(values, (value) => SHORT_CODE.test(value)) > MIN_MATCHING_SHARE;
}

/**
 * One field, or a given and a family name; none if the entities have no names.
 * `noun` is what they are known to be. Where `key` tells them apart, a field must have a fitting header or position.
 */
export function findNamingFields<F extends Field>(fields: F[], rowCount: number, noun = '', key?: F): F[] {
  const full = fields.filter((field) => field.values.length >= rowCount / 2 && field.values.length > 0);
  const headed = (pattern: RegExp): F | undefined => full.find(({ label }) => pattern.test(toHeaderKey(label)));
  const [given, family] = [headed(GIVEN_NAME), headed(FAMILY_NAME)];
  const own = toHeaderKey(noun);
  // Where a key repeats, the name repeats with it.
  const keyRatio = key ? computeDistinctRatio(key.values) : 1;
  const plain = [...NAME_HEADERS, `${own}name`, `${own}title`, own].flatMap((header) =>
    full.filter(({ label }) => toHeaderKey(label) === header),
  );
  // A person's title is no name, nor is a "label" that many rows share.
  const isNumbering = (field: F): boolean => toHeaderKey(field.label) === own && !containsNames(field);
  const named = plain
    .filter((field) => !isNumbering(field))
    .find(
      (field) =>
        /name/.test(field.label) || (!family && field !== key && computeDistinctRatio(field.values) > keyRatio / 2),
    );
  if (named && (named.label !== 'name' || !family || given)) return [named];
  if (family && (given ?? named)) return [(given ?? named) as F, family];

  if (key && TRANSACTION_NOUN.test(noun)) return [];

  const texts = full.filter((field) => field !== key && containsNames(field));
  const distinct = texts.filter(({ values }) => computeDistinctRatio(values) >= MIN_DISTINCT_RATIO);
  const likely = texts.filter((field) => !NOT_A_NAME.test(field.label) && !containsCodes(field));
  const foreignName = distinct.find(({ label }) => FOREIGN_NAME_HEADER.test(toHeaderKey(label)));
  if (foreignName) return [foreignName];
  const [first] = likely.filter((field) => distinct.includes(field));
  const calledName = distinct.find(({ label }) => NAME_WORD.test(label));
  const described = distinct.find(({ label }) => /\bdesc(?:ription)?$/.test(label));
  const leading = fields.find((field) => field !== key && !isKeyHeader(field.label));
  const candidates = key
    ? [calledName, described, first === leading && first]
    : [first === likely[0] && first, calledName, first, likely[0]];
  return candidates.filter((field): field is F => Boolean(field)).slice(0, 1);
}

const DEFINITION = /^.{0,120}? (?:is|was) (?:an?|the) ([\p{L} -]+)/u;
/** Where "chemical element with the symbol H" stops being a noun. */
const END_OF_NOUN = / (?:with|of|in|that|which|who|from|by|and|for|on|to|at|\p{L}{3,}ed (?:by|in|as|on|for))\b.*/u;

/** The noun that descriptions keep using in "NAME is a chemical element with...". */
export function findDefinedNoun(names: string[], descriptions: string[]): string | undefined {
  const nouns = descriptions.map((text, row) => {
    const phrase = names[row] && text.includes(names[row]) ? DEFINITION.exec(text)?.[1] : undefined;
    return phrase?.replace(END_OF_NOUN, '').trim().split(' ').at(-1);
  });
  const noun = findMode(nouns.filter(Boolean));
  return noun &&
    nouns.length >= DEFINITIONS.minCount &&
    computeShare(nouns, (other) => other === noun) >= DEFINITIONS.minShare
    ? noun
    : undefined;
}

export function isFamilyNameHeader(label: string): boolean {
  return FAMILY_NAME.test(toHeaderKey(label));
}
