// Decides what a table's rows are: their key, the columns that name them, their noun, and whether they are observations.
import { fold, lookUp, toNoun } from '../../../common/english/index.ts';
import { getCountryCodes, holdsForMost, memoize } from '../../../common/index.ts';
import { haveSameDomain, isTimeColumn } from '../dependencies.ts';
import {
  findDefinedNoun,
  findNamingFields,
  getKeyNoun,
  getNameNoun,
  isFamilyNameHeader,
  isIdHeader,
  isKeyHeader,
} from '../naming.ts';
import { findObservationLayout, type ObservationLayout } from '../observations.ts';
import { computeDistinctRatio } from '../statistics.ts';
import { findNounInHeader, toHeaderKey } from '../words.ts';
import type { Column } from './columns.ts';

const NEARLY_ALL = 0.9;
const MIN_SENTENCE_LENGTH = 15;
/** Roles in a contest, which is then what a row is. */
const OUTCOME = /^(?:winner|winning|loser|champion|host|runner)$/;

export interface RowModel {
  /** Identifies the entity of a row. With neither `key` nor `naming`, each row is an unnamed entity. */
  key?: Column;
  naming: Column[];
  /** The name of each row's entity; empty if it has none. */
  names: string[];
  noun?: string;
  /** Set if an entity has several rows, each a node of its own. */
  layout?: ObservationLayout<Column>;
  /** What one of those rows is, if it is an event such as an order. */
  eventNoun?: string;
}

export interface RowContext {
  /** The sheet's or file's name in the singular, such as "order line"; may be empty. */
  title: string;
  /** The noun in that name, if it is in the plural. */
  sheetNoun?: string;
  /** Tells whether another table has a column with this label. */
  isReferenced(label: string): boolean;
}

function findKey(columns: Column[], title: string, rowCount: number): Column | undefined {
  const keys = columns.filter(({ label, values }) => isKeyHeader(label) && values.length >= NEARLY_ALL * rowCount);
  const isOwn = ({ label }: Column): boolean =>
    label === 'ID' || toHeaderKey(getKeyNoun(label) ?? ' ') === (toHeaderKey(title) || '?');
  return (
    keys.find(isOwn) ??
    keys.find((key) => key === columns[0]) ??
    keys.find(({ label, values }) => label === 'code' && computeDistinctRatio(values) === 1)
  );
}

function joinNames(naming: Column[], rowCount: number): string[] {
  return Array.from({ length: rowCount }, (_, row) => naming.flatMap((column) => column.cells[row] || []).join(' '));
}

/** These name a record, not the thing that a named row is about. */
const RECORD_NOUN = /^(?:code|occurrence|observation|entry|record|sample|result|value|listing|ranking)$/;

const getFoldedCountryNames = memoize((lang: string) => new Set(getCountryCodes(lang).keys().map(fold)));

/** Whether the rows' names end in the family names that one of `columns` gives. */
function hasPersonalNames(columns: Column[], names: string[]): boolean {
  const family = columns.find(({ label }) => isFamilyNameHeader(label));
  const rows = family ? [...family.cells.keys()].filter((row) => family.cells[row]) : [];
  return !!family && holdsForMost(rows, (row) => names[row].endsWith(` ${family.cells[row]}`));
}

function findNoun({ key, naming, names, layout }: RowModel, columns: Column[], titleNoun?: string): string | undefined {
  const accept = (noun?: string): string | undefined =>
    naming.length && RECORD_NOUN.test(noun ?? '') ? undefined : noun;
  // Rows with a given and a family name are people, whatever the file is called.
  const arePeople = toNoun(titleNoun ?? 'row').category !== 'person' && hasPersonalNames(columns, names);
  const sheetNoun = arePeople ? 'person' : accept(titleNoun);
  const headerNoun =
    accept(key && getKeyNoun(key.label)) ??
    (naming.length === 1 && !isKeyHeader(naming[0].label) ? getNameNoun(naming[0].label) : undefined);
  // The stem of "pldb ID" is no word, so it yields to the file's name.
  if (headerNoun && (!sheetNoun || lookUp(toNoun(headerNoun).head).noun > 0)) return headerNoun;
  // A long table is named after its measures, and may head its countries "name" or "entity".
  const areCountries = holdsForMost([...new Set(names)], (name) => name && getFoldedCountryNames('en').has(fold(name)));
  if (areCountries && (layout || !sheetNoun)) return 'country';
  return (
    sheetNoun ??
    (key && naming.length === 0 && !isKeyHeader(key.label) && !isTimeColumn(key)
      ? findNounInHeader(key.label)
      : undefined) ??
    columns
      .filter(({ values }) => holdsForMost(values, (value) => value.length > MIN_SENTENCE_LENGTH))
      .map((column) => findDefinedNoun(names, column.cells))
      .find(Boolean)
  );
}

/** Without names, the first column identifies a row if it is unique, and an entity if it is an id or is observed. */
function modelUnnamedRows(columns: Column[], key: Column | undefined, rowCount: number): RowModel {
  const [first] = columns;
  const model: RowModel = { key: key ?? first, naming: [], names: joinNames([], rowCount) };
  if (key || computeDistinctRatio(first.cells) === 1) return model;
  const isObserved = !isTimeColumn(first) && holdsForMost(first.values, (value) => /^\w+$/.test(value));
  const layout = isObserved ? findObservationLayout(first.cells, columns.slice(1)) : undefined;
  return layout?.isDense && !layout.isEntityRedundant ? model : { ...model, key: undefined };
}

function isPerson({ label }: Column): boolean {
  return toNoun(getNameNoun(label) ?? 'name').category === 'person';
}

const CATEGORY = { maxDistinctRatio: 0.1, minOtherColumns: 4 };
const MIN_NAME_DISTINCT_RATIO = 0.8;

/** In a wide table, a text that many rows share is their category. Merging those rows would mix different things. */
function isCategory(names: string[], others: Column[]): boolean {
  const ratio = computeDistinctRatio(names.filter(Boolean));
  return ratio < CATEGORY.maxDistinctRatio && others.length >= CATEGORY.minOtherColumns;
}

/** Names the rows by a column of distinct phrases, whatever its header, or leaves them unnamed. */
function modelCategorizedRows(columns: Column[], others: Column[]): RowModel {
  const naming = others.find(
    ({ cells }) =>
      computeDistinctRatio(cells) >= MIN_NAME_DISTINCT_RATIO &&
      holdsForMost(cells, (cell) => /\p{Lu}\p{Ll}{2}.* /u.test(cell.slice(0, 40))),
  );
  return naming
    ? { naming: [naming], names: naming.cells }
    : modelUnnamedRows(columns, undefined, columns[0].cells.length);
}

/** Examines rows whose names repeat. `model.key` is either each row's own id, or repeats with the name. */
function modelRepeatedNames(model: RowModel, columns: Column[], context: RowContext, isRetry = false): RowModel {
  const { key, naming, names } = model;
  const rowKey = key && computeDistinctRatio(key.cells) >= NEARLY_ALL ? key : undefined;
  if (rowKey && rowKey.label !== 'ID' && context.isReferenced(rowKey.label)) return model;
  const others = columns.filter((column) => column !== key && !naming.includes(column));
  const layout = findObservationLayout(key && !rowKey ? key.cells : names, others);
  if (!layout) return !key && isCategory(names, others) ? modelCategorizedRows(columns, others) : model;
  const eventNoun = (rowKey && getKeyNoun(rowKey.label)) ?? context.sheetNoun;
  if (!key && naming.length === 1 && getNameNoun(naming[0].label)) {
    // The naming column was only the first that holds text: a winner by year, a home team, a county before its towns.
    const hasPeer = others.some(({ cells }) => haveSameDomain(names, cells));
    const parties = hasPeer || isRetry ? [] : layout.qualifiers.filter((column) => !isTimeColumn(column));
    const isMisplaced = hasPeer || isTimeColumn(naming[0]) || layout.isEntityRedundant;
    const person = isPerson(naming[0]) ? undefined : parties.find(isPerson);
    const observed = person ?? (isMisplaced ? parties[0] : undefined);
    if (observed) return modelRepeatedNames({ naming: [observed], names: observed.cells }, columns, context, true);
    if (isMisplaced) return { ...modelUnnamedRows(columns, undefined, names.length), eventNoun };
  }
  // Two races or storms of one name are homonyms, which their ids tell apart.
  const isEvent = eventNoun !== undefined && toNoun(eventNoun).category === 'event';
  if (rowKey && !layout.hasIdentifyingColumn && (isEvent || !layout.isDense)) return model;
  return { naming, names, layout, key: rowKey ? undefined : key, eventNoun };
}

/** `columns` is not empty. */
export function inferRowModel(columns: Column[], context: RowContext): RowModel {
  const { title, sheetNoun } = context;
  const rowCount = columns[0].cells.length;
  let key = findKey(columns, title, rowCount);
  let naming = findNamingFields(columns, rowCount, (key && getKeyNoun(key.label)) ?? sheetNoun, key);
  // In a list of finals or elections, the year tells rows apart and a host or winner does not.
  const isYearly = isTimeColumn(columns[0]) && computeDistinctRatio(columns[0].cells) === 1;
  const role = naming.length === 1 && computeDistinctRatio(naming[0].values) < 1 && getNameNoun(naming[0].label);
  const isOtherNoun = (noun: string): boolean =>
    sheetNoun ? noun !== sheetNoun : noun.split(' ').some((word) => OUTCOME.test(word));
  if (!key && isYearly && role && isOtherNoun(role)) naming = [];
  const names = joinNames(naming, rowCount);
  // A key that several names share belongs to another entity.
  if (key && naming.length > 0 && computeDistinctRatio(key.cells) < NEARLY_ALL * computeDistinctRatio(names))
    key = undefined;
  const model =
    naming.length > 0
      ? modelRepeatedNames({ key, naming, names }, columns, context)
      : modelUnnamedRows(columns, key, rowCount);
  const { layout, eventNoun } = model;
  const isRowKeyNoun = layout && key && !model.key && getKeyNoun(key.label);
  const noun = findNoun(model, columns, isRowKeyNoun ? undefined : sheetNoun);
  const isMeasure = columns.some(({ label }) => label === eventNoun);
  const isEvent = layout && !layout.isDense && !layout.related && eventNoun !== noun && !isMeasure;
  return { ...model, noun, eventNoun: isEvent ? eventNoun : undefined };
}

/** Whether people would call a row by its label: a name, or a number such as "flight 12", but no id or date. */
export function hasNames({ key, naming, noun }: RowModel): boolean {
  return naming.length > 0 || (key !== undefined && noun !== undefined && !isIdHeader(key.label) && !isTimeColumn(key));
}

/** A code, unlike an id, is a fact about an entity that has a name. So is a date that identifies an event. */
export function isKeyFact(model: RowModel): boolean {
  const { key, naming } = model;
  if (!key) return false;
  return naming.length > 0 ? !isIdHeader(key.label) : !isKeyHeader(key.label) && !hasNames(model);
}
