// A word list: columns that say the same in different languages.
import { holdsForMost } from '../../../common/index.ts';
import { createDerivedIri } from '../../store/index.ts';
import type { Cell, Reading } from '../reading.ts';
import { computeDistinctRatio } from '../statistics.ts';
import type { Grid } from '../tables/grid.ts';
import { toHeaderKey } from '../words.ts';
import { type EntryReader, type EntryRow, EntryTable, sampleColumn } from './entries.ts';
import { findLanguage } from './languages.ts';

const SOURCE_HEADER = /^(?:word|term|phrase|vocab(?:ulary)?|infinitive|verb|kanji|hanzi)s?$/;
const TRANSLATION_HEADER = /^translations?$/;
const MAX_OTHER_COLUMNS = 6;
const MAX_PHRASE_LENGTH = 100;
const MAX_SYNONYMS = 12;
/** A separator outside parentheses. A slash separates words, not the endings in "amigo/a". */
const SYNONYM_SEPARATOR = /(?: ?[;|] ?| \/ |(?<=\p{L}{3})\/(?=\p{L}{3}))(?![^()]*\))/u;
const COMMA = /, ?(?![^()]*\))/;

interface LanguageColumn {
  index: number;
  /** Empty if no header names it. */
  language: string;
}

/** English is first if it is there. Each other column is paired with the first. */
function findLanguageColumns(grid: Grid): LanguageColumn[] {
  const headers = grid.sample[0].map(toHeaderKey);
  const hasWords = (index: number): boolean => {
    const values = sampleColumn(grid, index);
    const isPhrase = (text: string): boolean =>
      text.length <= MAX_PHRASE_LENGTH && /^\D*\p{L}/u.test(text.slice(0, 10));
    return holdsForMost(values, isPhrase) && computeDistinctRatio(values) > 0.5;
  };
  if (headers.includes('name')) return [];
  const candidates = [...headers.keys()].filter(hasWords);
  const hasLanguage = candidates.length > 1 && candidates.some((index) => findLanguage(grid.sample[0][index], false));
  const named = candidates.flatMap((index) => {
    const language = hasLanguage && findLanguage(grid.sample[0][index], true);
    return language ? [{ index, language }] : [];
  });
  const columns = [...Map.groupBy(named, ({ language }) => language).values()].map(([first]) => first);
  const findColumn = (pattern: RegExp): LanguageColumn[] =>
    candidates
      .filter((index) => pattern.test(headers[index]))
      .slice(0, 1)
      .map((index) => ({ index, language: '' }));
  if (columns.length === 0) columns.push(...findColumn(TRANSLATION_HEADER));
  if (columns.length === 1) {
    // "Spanish, Meaning" has its other header in the language of that column.
    const isForeign = !['', 'English'].includes(columns[0].language);
    const [english] = isForeign ? findColumn(/^(?:translation|meaning|definition)s?$/) : [];
    const isDefinition = /meaning/.test(headers[columns[0].index]);
    if (english) columns.push({ ...english, language: 'English' });
    else if (!isDefinition) columns.push(...findColumn(SOURCE_HEADER));
  }
  if (columns.length < 2 || headers.length - columns.length > MAX_OTHER_COLUMNS) return [];
  return columns.toSorted((a, b) => Number(b.language === 'English') - Number(a.language === 'English'));
}

/** `counterpart` is the same row's cell in the other language: a comma in both belongs to a phrase. */
function splitSynonyms(cell: Cell, counterpart: Cell): string[] {
  const texts = [cell].flat().filter((text) => text.length <= MAX_PHRASE_LENGTH);
  const isPhrase = /[.!?]/.test(texts.join()) || (typeof counterpart === 'string' && counterpart.includes(','));
  return texts
    .flatMap((text) => text.split(SYNONYM_SEPARATOR))
    .flatMap((text) => (isPhrase ? text : text.split(COMMA)))
    .map((text) => text.trim())
    .filter((text) => /^[^-]*\p{L}/u.test(text))
    .slice(0, MAX_SYNONYMS);
}

function addDirection(table: EntryTable, { builder }: Reading, from: LanguageColumn, to: LanguageColumn): void {
  const predicate = builder.iri(createDerivedIri('translates', to.language));
  const listPrompts = ({ cells }: EntryRow): string[] => splitSynonyms(cells[from.index], cells[to.index]);
  const translations = new Map<string, Set<string>>();
  for (const row of table.rows) {
    for (const prompt of listPrompts(row)) {
      const known = translations.getOrInsertComputed(prompt.toLowerCase(), () => new Set());
      for (const word of splitSynonyms(row.cells[to.index], row.cells[from.index])) {
        if (known.size < MAX_SYNONYMS) known.add(word);
      }
    }
  }
  for (const row of table.rows) {
    const [prompt] = listPrompts(row);
    const words = [...(translations.get(prompt?.toLowerCase()) ?? [])];
    if (words.length === 0) continue;
    const bareWords = words.map((word) => word.replace(/ ?\([^()]*\) ?/g, ' ').trim()).filter(Boolean);
    const path = ['word', ...[from, to].map(({ language, index }) => language || `column ${index + 1}`), prompt];
    const node = table.addEntry(path, [...new Set([...words, ...bareWords])], row);
    builder.addIds(node, predicate, builder.literal({ value: prompt }));
  }
}

export const readWordList: EntryReader = (grid, reading) => {
  const columns = findLanguageColumns(grid);
  if (columns.length === 0) return false;
  const table = new EntryTable(
    grid,
    reading,
    columns.map(({ index }) => index),
  );
  const [pivot, ...others] = columns;
  for (const other of others) {
    addDirection(table, reading, pivot, other);
    addDirection(table, reading, other, pivot);
  }
  return true;
};
