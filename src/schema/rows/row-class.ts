// Resolves what the rows of one table are, and how they are named: from the lexicon where it says, else from statistics.
import { capitalize, isUncountable, type Noun, toNoun } from '../../common/english/index.ts';
import { holdsForMost, type RowKind, type TableEntry } from '../../common/index.ts';
import { computeUniqueness, extendKey, MIN_KEY_UNIQUENESS, type TableDeclaration } from '../../graph/index.ts';
import type { Resolved } from '../annotator.ts';
import { isAuthored } from '../resolve.ts';
import { listTemplateColumns } from '../user-layer.ts';
import {
  findPeers,
  findRowKey,
  holdsNumerals,
  holdsTimesOfDay,
  isTime,
  listCandidates,
  type RowColumn,
} from './columns.ts';
import {
  createEventTemplate,
  createObservationTemplate,
  createRecurringTemplate,
  createTimeTemplate,
  getPeriodNoun,
  isRegularSeries,
  type SlotFormatter,
} from './templates.ts';

export interface RowEvidence {
  entry: Resolved<TableEntry>;
  declaration: Omit<TableDeclaration, 'type'>;
  noun?: Noun;
  columns: RowColumn[];
  /** The label of each sampled row; empty if it has none. */
  labels: string[];
  findColumn(key: string): RowColumn | undefined;
  toSlot: SlotFormatter;
}

export interface RowNaming {
  kind: RowKind;
  /** The observed entity comes first. */
  key: RowColumn[];
  /** Empty if the rows are not named. */
  nameTemplate: string;
  /** What a row is, where its class has no noun: the table's title, or a span of time. */
  noun?: Noun;
  /** Each row is only a span of time: a day, a month or a year. */
  isPeriod?: boolean;
}

/** Nouns that say only that a row holds data about what it refers to. */
const RECORD_NOUN =
  /^(?:line|detail|item|result|standing|history|entry|record|stat|statistic|score|fact|observation|measurement|reading|value|time|ranking|year|month)$/;
/** Above this ratio of names to rows, a qualifier in parentheses tells the few homonyms apart. */
const MAX_NAMES_PER_ROW = 0.8;

/** An event with a recurring name, such as a Grand Prix, is named with its year. */
function nameRecurringEvents({ entry, noun, columns, labels, toSlot }: RowEvidence): RowNaming | undefined {
  const isEvent = entry.rowKind ? entry.rowKind === 'event' : noun?.category === 'event';
  if (!isEvent || new Set(labels).size > MAX_NAMES_PER_ROW * labels.length) return undefined;
  const times = listCandidates(columns)
    .filter((column) => isTime(column) && !holdsTimesOfDay(column.cells))
    .sort((a, b) => Number(a.kind === 'date') - Number(b.kind === 'date'));
  const { columns: key, uniqueness } = extendKey([labels], times, 1);
  if (key.length === 0 || uniqueness < MIN_KEY_UNIQUENESS) return undefined;
  const canTakeYear = !labels.some((label) => / vs?\.? |^the /i.test(label));
  return { kind: 'event', key, nameTemplate: createRecurringTemplate(key[0], canTakeYear, toSlot) };
}

function inferKind({ entry, declaration, noun, columns }: RowEvidence, key: RowColumn[]): RowKind {
  const stated = isAuthored(entry.provenance.rowKind?.source) ? entry.rowKind : undefined;
  const known = stated ?? declaration.rowKind;
  if (known && known !== 'entity') return known;
  if (key.every(isTime) || findPeers(key)) return 'event';
  // A prediction can only make the choice more cautious, since an observation is never an answer.
  if (entry.rowKind === 'observation' && key.length > 1) return entry.rowKind;
  // A "hero attribute" or a "region sale" is named after what it joins; a "customer order" has a date of its own.
  const isLinkLabel = (test: (label: string) => boolean): boolean =>
    columns.some(({ kind, label }) => kind === 'link' && test(label));
  const name = noun?.singular ?? '';
  const joinsKey =
    isLinkLabel((label) => name.endsWith(` ${label}`)) ||
    (isLinkLabel((label) => name.startsWith(`${label} `)) && !key.some(({ kind }) => kind === 'date'));
  const isKeyedByEntities = key.every(({ kind, isOccasion }) => kind === 'link' && !isOccasion);
  if (isKeyedByEntities && !columns.some(isTime)) {
    // One row of numbers for each film holds that film's measures, whatever the table is called.
    if (listCandidates(columns).length === 1) return 'observation';
    if (key.length > 1) return 'link';
  }
  if (noun && noun.category !== 'person' && !RECORD_NOUN.test(noun.head) && !joinsKey) return 'event';
  return isKeyedByEntities ? 'link' : 'observation';
}

/** The observed entity is a person if there is one, and preferably neither an event nor a place. */
function moveSubjectFirst(key: RowColumn[]): RowColumn[] {
  const getRank = ({ noun, isOccasion }: RowColumn): number =>
    isOccasion ? 3 : noun?.category === 'person' ? 0 : noun?.category === 'place' ? 2 : 1;
  const [subject] = findPeers(key) ?? key.filter((column) => !isTime(column)).sort((a, b) => getRank(a) - getRank(b));
  return subject ? [subject, ...key.filter((column) => column !== subject)] : key;
}

function createNaming({ noun, declaration, columns, toSlot }: RowEvidence, kind: RowKind, key: RowColumn[]): RowNaming {
  const [first, ...rest] = key;
  if (!isTime(first) && (kind !== 'event' || !noun))
    return { kind, key, nameTemplate: createObservationTemplate(first, rest, toSlot) };
  const title = declaration.title ? toNoun(declaration.title) : undefined;
  // "The weather of 3 May" would be asked for its weather.
  const isCountable = title && !isUncountable(title.head) && !columns.some(({ label }) => label === title.head);
  // A table of flights with a row for every month counts them; no row is a flight.
  const eventNoun = isRegularSeries(key) ? undefined : (noun ?? (isCountable ? title : undefined));
  if (!eventNoun)
    return {
      kind,
      key,
      nameTemplate: createTimeTemplate(key, toSlot),
      noun: toNoun(getPeriodNoun(key)),
      isPeriod: true,
    };
  const numeral = columns.find(({ cells }) => holdsNumerals(cells) && computeUniqueness([cells]) >= MIN_KEY_UNIQUENESS);
  if (numeral) {
    const series = eventNoun.singular.split(' ').map(capitalize).join(' ');
    return { kind, key: [numeral], noun: eventNoun, nameTemplate: `${series} ${toSlot(numeral)}` };
  }
  const years = first.cells.map((cell) => /^\d{4}/.exec(cell)?.[0]);
  const isYearly = key.length === 1 && first.kind === 'date' && new Set(years).size === years.length;
  return {
    kind,
    key,
    noun: eventNoun,
    nameTemplate: createEventTemplate(eventNoun, key, toSlot, isYearly ? first : undefined),
  };
}

function findColumns({ findColumn }: RowEvidence, keys: string[] = []): RowColumn[] {
  return keys.flatMap((key) => findColumn(key) ?? []);
}

/** A model sees only a few rows, so the columns that it proposes must prove to be a key that a reader can be shown. */
function isAcceptable({ entry }: RowEvidence, field: 'key' | 'nameTemplate', columns: RowColumn[]): boolean {
  if (entry.provenance[field]?.source === 'user') return true;
  if (columns.length === 0 || columns.some(({ kind }) => kind === 'other')) return false;
  return computeUniqueness(columns.map(({ cells }) => cells)) >= MIN_KEY_UNIQUENESS;
}

function listSlots(evidence: RowEvidence): RowColumn[] {
  return findColumns(evidence, listTemplateColumns(evidence.entry.nameTemplate ?? ''));
}

/** Only the user can replace the names that rows have. */
function resolveNamedRows(evidence: RowEvidence): RowNaming | undefined {
  const { nameTemplate, rowKind, provenance } = evidence.entry;
  if (nameTemplate === undefined || provenance.nameTemplate?.source !== 'user') return nameRecurringEvents(evidence);
  const kind = rowKind ?? (evidence.noun?.category === 'event' ? 'event' : 'entity');
  return { kind, key: listSlots(evidence), nameTemplate };
}

function resolveUnnamedRows(evidence: RowEvidence): RowNaming | undefined {
  const { entry, declaration, columns, labels } = evidence;
  const [slots, statedKey] = [listSlots(evidence), findColumns(evidence, entry.key)];
  const nameTemplate = isAcceptable(evidence, 'nameTemplate', slots) ? entry.nameTemplate : undefined;
  const stated = isAcceptable(evidence, 'key', statedKey) ? statedKey : nameTemplate ? slots : [];
  const declared = findColumns(evidence, declaration.key);
  // The reader knows which entity an observation is of.
  const isDeclared = declared.length > 0 && (stated.length === 0 || stated.includes(declared[0]));
  const key = isDeclared
    ? [...new Set([declared[0], ...(stated.length > 0 ? stated : declared)])]
    : moveSubjectFirst(stated.length > 0 ? stated : findRowKey(columns));
  if (key.length > 0) {
    const kind = inferKind(evidence, key);
    return nameTemplate === undefined ? createNaming(evidence, kind, key) : { kind, key, nameTemplate };
  }
  // People do refer to "ticket INC0012", but not to a row by its serial number.
  const areReferenceCodes = holdsForMost(labels, (label) => /\p{L}/u.test(label.slice(label.lastIndexOf(' ') + 1)));
  return areReferenceCodes && nameTemplate === undefined
    ? undefined
    : { kind: 'entity', key, nameTemplate: nameTemplate ?? '' };
}

/** Returns undefined for rows that go by their own labels. */
export function resolveRowNaming(evidence: RowEvidence): RowNaming | undefined {
  const { entry, declaration, findColumn } = evidence;
  const isOwnLabel = entry.nameTemplate === '{name}' && !findColumn('name');
  if (isOwnLabel && entry.provenance.nameTemplate?.source === 'user') return undefined;
  return declaration.hasNames ? resolveNamedRows(evidence) : resolveUnnamedRows(evidence);
}
