// A glossary: a column of terms and a column of definitions.
import { computeShare, holdsForMost, isNullMarker } from '../../../common/index.ts';
import { createDerivedIri } from '../../store/index.ts';
import { extractDefinition, maskDefinition } from '../clues/index.ts';
import { computeDistinctRatio } from '../statistics.ts';
import type { Grid } from '../tables/grid.ts';
import { getCellText } from '../values/index.ts';
import { getContentWords, singularizePhrase, toHeaderKey } from '../words.ts';
import { type EntryReader, EntryTable, sampleColumn } from './entries.ts';

const TERM_NOUN = /^(?:term|word|concept|phrase|idiom|expression|acronym|abbreviation|prefix|suffix|root|keyword)$/;
const TERM_HEADER =
  /^(?:(?:key|glossary|vocab|vocabulary|head)?(?:term|word)s?(?:name)?|vocab(?:ulary)?|terminology|front)$/;
const DEFINITION_HEADER = /^(?:term|short|english)?(?:definitions?|def|meanings?|gloss|standsfor|fullform|expansion)$/;
/** These head definitions only beside a column of terms, or in a sheet that is called a glossary. */
const WEAK_DEFINITION_HEADER = /^(?:description|explanation|back)$/;
const GLOSSARY_NAME = /glossary|vocab|terminology|dictionary|definitions|flashcard|\bterms\b/i;
/** A wider table describes entities, of which a definition is one property. */
const MAX_COLUMN_COUNT = 8;
const MAX_TERM_LENGTH = 100;
const MIN_SENTENCE_WORDS = 5;
const MAX_COMPARED_TERMS = 50;

interface Definition {
  node: number;
  value: string;
  isMasked: boolean;
  rowNumber: number;
}

interface GlossaryLayout {
  termColumn: number;
  definitionColumn: number;
  hasHeader: boolean;
}

function hasTerms(grid: Grid, index: number): boolean {
  const values = sampleColumn(grid, index);
  const isTerm = (text: string): boolean => text.length <= MAX_TERM_LENGTH && /\p{L}/u.test(text);
  return computeShare(values, isTerm) > 0.8 && computeDistinctRatio(values) > 0.3;
}

function findLayout(grid: Grid): GlossaryLayout | undefined {
  const headers = grid.sample[0].map(toHeaderKey);
  const stated = headers.findIndex((header) => TERM_HEADER.test(header) || TERM_NOUN.test(singularizePhrase(header)));
  const isGlossary = stated >= 0 || grid.sheet.names.some((name) => GLOSSARY_NAME.test(name));
  const [definitionColumn] = [DEFINITION_HEADER, ...(isGlossary ? [WEAK_DEFINITION_HEADER] : [])]
    .map((pattern) => headers.findIndex((header) => pattern.test(header)))
    .filter((index) => index >= 0);
  if (definitionColumn === undefined) {
    // Flashcard programs export two columns with no header.
    const isSentence = ([, text]: string[]): boolean => text.split(' ').length >= MIN_SENTENCE_WORDS;
    const isPairList = headers.length === 2 && !grid.sheet.hasHeader && isSentence(grid.sample[0]);
    const isHeaderless = isPairList && holdsForMost(grid.sample, isSentence) && hasTerms(grid, 0);
    return isHeaderless ? { termColumn: 0, definitionColumn: 1, hasHeader: false } : undefined;
  }
  const termColumn = [stated, ...headers.keys()].find(
    (index) =>
      index >= 0 && index !== definitionColumn && !/^(?:id|key|slug)$/.test(headers[index]) && hasTerms(grid, index),
  );
  const hasWords = holdsForMost(sampleColumn(grid, definitionColumn), (text) => /\p{L}{3}/u.test(text));
  if (termColumn === undefined || !hasWords || headers.length > MAX_COLUMN_COUNT) return undefined;
  return { termColumn, definitionColumn, hasHeader: true };
}

/** "Access Control List (ACL)" is also called by each of its parts. */
function listNames(term: string): string[] {
  const [, head, parenthesis] = /^([^()]+) \(([^()]+)\)$/.exec(term) ?? [];
  if (!head) return [term];
  const hasAcronym = [head, parenthesis].some(
    (part) => !part.includes(' ') && (part.match(/\p{Lu}/gu)?.length ?? 0) > 1,
  );
  return hasAcronym ? [term, head, parenthesis] : [term, head];
}

/** The terms with a definition that another term's includes, as "under, below" includes "below". */
function findAmbiguousNodes(definitions: Definition[]): Set<number> {
  const listSenses = ({ value }: Definition): string[] =>
    value
      .toLowerCase()
      .split(/[,;:] ?/)
      .map((sense) => sense.replace(/^to /, ''));
  const nodesBySense = new Map<string, Set<number>>();
  for (const definition of definitions) {
    for (const sense of listSenses(definition))
      nodesBySense.getOrInsertComputed(sense, () => new Set()).add(definition.node);
  }
  const isAmbiguous = (definition: Definition): boolean => {
    const [smallest, ...others] = listSenses(definition)
      .map((sense) => nodesBySense.get(sense) as Set<number>)
      .sort((a, b) => a.size - b.size);
    if (smallest.size > MAX_COMPARED_TERMS) return true;
    return smallest.values().some((node) => node !== definition.node && others.every((nodes) => nodes.has(node)));
  };
  return new Set(definitions.filter(isAmbiguous).map(({ node }) => node));
}

export const readGlossary: EntryReader = (grid, reading, isOnlyGrid) => {
  const layout = findLayout(grid);
  if (!layout) return false;
  const { termColumn, definitionColumn, hasHeader } = layout;
  const words = [grid.sample[0][termColumn], grid.sheet.names[0]].flatMap(getContentWords);
  const noun = words.map(singularizePhrase).find((word) => TERM_NOUN.test(word)) ?? 'term';
  const table = new EntryTable(grid, reading, [termColumn, definitionColumn], hasHeader);
  const definitions: Definition[] = [];
  table.addRows('it has no term, or no definition that a question can quote', (row) => {
    const term = getCellText(row.cells[termColumn]);
    if (!term || term.length > MAX_TERM_LENGTH) return false;
    const names = listNames(term);
    const node = table.addEntry([isOnlyGrid ? 'row' : noun, term], names, row);
    const texts = [row.cells[definitionColumn]].flat().filter((text) => !isNullMarker(text));
    const clues = texts.flatMap((text) => maskDefinition(extractDefinition(text, names) ?? '', names) ?? []);
    for (const clue of clues) if (clue.value) definitions.push({ ...clue, node, rowNumber: row.rowNumber });
    return clues.some(({ value }) => value);
  });
  const { builder } = reading;
  const ambiguousNodes = findAmbiguousNodes(definitions);
  for (const { node, value, isMasked, rowNumber } of definitions) {
    const kind = isMasked ? 'maskedDefinedAs' : ambiguousNodes.has(node) ? 'means' : 'definedAs';
    builder.setSource(grid.sheet.source, rowNumber);
    builder.addIds(node, builder.iri(createDerivedIri(kind, noun)), builder.literal({ value }));
  }
  return true;
};
