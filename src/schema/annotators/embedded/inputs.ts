// The model's three kinds of input, each a list of text segments. Training and inference share this code.

import { FUNCTION_WORDS, isKnown, isNoun, isUncountable, joinWords, toNoun } from '../../../common/english/index.ts';
import { getLiteralKind, isNullMarker } from '../../../common/index.ts';
import type { Candidate } from './candidates.ts';
import { listHeaderReadings, tokenizeHeader } from './header.ts';
import { type Segment, tokenizeSegment } from './tokenizer.ts';

export interface ColumnSample {
  header: string;
  values: string[];
  /** The noun for the subjects, or else the name of the file. */
  noun?: string;
  /** The name of the first value's subject. */
  subject?: string;
  /** The headers of the neighboring columns. */
  siblings?: string[];
}

export interface TableSample {
  /** The name of the file, sheet or class. */
  name: string;
  /** The header of the column that names the rows. */
  nameHeader?: string;
  columns: { header: string; values: string[] }[];
}

export type ValueShape = 'number' | 'date' | 'boolean' | 'name' | 'text';

const VALUE_COUNT = 3;
const MAX_TEXT_LENGTH = 80;
const MAX_TABLE_COLUMNS = 10;
const MAX_OWN_NOUNS = 8;
const GENERIC_WORD =
  /^(names?|ID|data|dataset|database|list|table|sheet|full|final|all|clean|raw|rows?|records?|.)$|\d/;
const BOOLEAN = /^(true|false|yes|no|y|n)$/i;

export function getValueShape(values: string[]): ValueShape {
  const present = values.filter((value) => !isNullMarker(value));
  const kinds = new Set(present.map((value) => getLiteralKind('', value.replace(/^[$€£]|%$/g, ''))));
  if (present.length && present.every((value) => BOOLEAN.test(value))) return 'boolean';
  if (kinds.size === 1 && !kinds.has('text')) return kinds.has('number') ? 'number' : 'date';
  return present.every((value) => /^\P{Ll}/u.test(value)) ? 'name' : 'text';
}

/** Digits after the second decimal cost tokens and tell nothing. */
function shortenValue(value: string): string {
  return value.slice(0, MAX_TEXT_LENGTH).replace(/(\.\d\d)\d+$/, '$1');
}

function splitName(name: string): string {
  return tokenizeHeader(name.replace(/\.[a-z]{2,7}$/, '')).join(' ');
}

export function buildColumnInput({ header, values, noun = '', subject = '', siblings = [] }: ColumnSample): Segment[] {
  const shape = getValueShape(values);
  const words = splitName(header);
  const expanded = listHeaderReadings(header, shape === 'number')[0]?.words.join(' ') ?? '';
  const isNew = !words.toLowerCase().includes(expanded.toLowerCase());
  return [
    [[isNew ? `${words} = ${expanded}` : words, 16]],
    [[shape, 1], ...values.slice(0, VALUE_COUNT).map((value): Segment[0] => [`; ${shortenValue(value)}`, 6])],
    [[splitName(noun), 4]],
    [[shortenValue(subject), 5]],
    [[siblings.map(splitName).join(', '), 8]],
  ];
}

export function buildTableInput({ name, columns }: TableSample): Segment[] {
  const describeColumn = ({ header, values }: TableSample['columns'][0]): Segment => [
    [`; ${splitName(header)}`, 5],
    [`: ${shortenValue(values[0] ?? '')}`, 6],
  ];
  return [[[splitName(name), 8]], columns.slice(0, MAX_TABLE_COLUMNS).flatMap(describeColumn)];
}

/** A candidate sentence about a sample fact, as the ranking head and the labels have it. */
export function renderStatement(
  { says, object, unit, scale }: Candidate,
  { values, noun, subject }: ColumnSample,
): string {
  const truncate = (text: string): string => shortenValue(text).split(' ').slice(0, 4).join(' ').slice(0, 24);
  const value = joinWords(truncate(values[0] ?? ''), scale, unit, object && `(${object})`);
  const name = joinWords(noun && `the ${splitName(noun).toLowerCase()}`, truncate(subject ?? '')) || 'it';
  return says.replace(/#([XY])(?::[\w|]+)?#/g, (_, slot: string) => (slot === 'X' ? name : value));
}

export function buildStatementInput(header: string, statement: string): Segment[] {
  return [[[statement, 36]], [[splitName(header), 8]]];
}

/** The nouns that a table's own words suggest for its rows: from its name, and from the header of the rows' names. */
export function listOwnNouns({ name, nameHeader = '' }: TableSample): string[] {
  const phrases = [name.replace(/\.[a-z]{2,7}$/, ''), nameHeader].flatMap((text) => {
    const words = listHeaderReadings(text, false)[0]?.words.filter((word) => !GENERIC_WORD.test(word)) ?? [];
    return words.flatMap((word, index) => {
      const compound = words.slice(Math.max(0, index - 1), index + 1).join(' ');
      // The dictionary lacks "pokemon", which the encoder's vocabulary has.
      if (word !== word.toLowerCase() || isUncountable(word)) return [];
      if (!isNoun(word) && (isKnown(word) || tokenizeSegment([[word, 2]]).length > 1)) return [];
      return isNoun(compound) ? [compound] : [word, compound];
    });
  });
  const nouns = phrases.filter((phrase) => !phrase.split(' ').some((word) => FUNCTION_WORDS.has(word)));
  return [...new Set(nouns.map((phrase) => toNoun(phrase).singular))].slice(0, MAX_OWN_NOUNS);
}

export function buildNounInput(noun: string): Segment[] {
  return [[[noun, 6]]];
}

/** The headers on either side of the one at `index`. */
export function selectSiblings(headers: string[], index: number): string[] {
  return [index - 1, index + 1, index + 2].flatMap((siblingIndex) => headers[siblingIndex] ?? []);
}
