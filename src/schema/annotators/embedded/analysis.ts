// Runs the model on one predicate: its role and type, then its best sentence.
import type { PredicateEntry, ValueType } from '../../../common/index.ts';
import type { PredicateSummary, ValueKind } from '../../annotator.ts';
import type { Usage } from '../../phrasing/index.ts';
import { holdsAddresses } from '../../redaction.ts';
import { coerceValueType } from '../../vetoes.ts';
import { listCuratedProposals } from './curated.ts';
import { type HeaderReading, listHeaderReadings } from './header.ts';
import type { ColumnSample } from './inputs.ts';
import { COLUMN_TYPES, type ColumnType, toValueType } from './labels.ts';
import {
  fitsValues,
  isLegibleReading,
  isLegibleSentence,
  removeSubjectPrefix,
  selectCompoundReadings,
} from './legibility.ts';
import { type ColumnPrediction, classifyColumn } from './model.ts';
import { listProposals, type ScoredCandidate, selectCandidate } from './wording.ts';

export interface PredicateAnalysis {
  predicate: PredicateSummary;
  prediction: ColumnPrediction;
  valueType?: ValueType;
  /** Absent if the model takes the predicate for metadata, or no frame fits its header. */
  best?: ScoredCandidate;
  /** The likeliest sentence before scoring. */
  fallback?: string;
}

/** The types that a column may have, by how its values are stored. */
const ALLOWED_TYPES: Record<ValueKind, ColumnType[]> = {
  entity: ['person', 'place', 'organization', 'entity', 'category'],
  text: COLUMN_TYPES.filter((type) => type !== 'count' && type !== 'boolean'),
  number: ['quantity', 'count', 'year', 'month', 'ordinal', 'code', 'category'],
  time: ['date', 'year'],
  boolean: ['boolean'],
};
/** A graph may have thousands of predicates, and the readings of a link's label seldom differ. */
const SUFFICIENT_LINK_PROBABILITY = 0.6;
/** From this probability of `skip`, no sentence is scored. */
const MAX_SKIP_PROBABILITY = 0.8;
const MIN_PAST_COUNT_PROBABILITY = 0.8;
const MIN_TIME_VERB_PROBABILITY = 0.5;
const MIN_YEAR_PROBABILITY = 0.9;

/** `usage` says whether the label and the range of the numbers show them to be years. */
function selectType({ columnType }: ColumnPrediction, predicate: PredicateSummary, usage: Usage): ColumnType {
  if (predicate.valueKind === 'number' && usage.values === 'time') return 'year';
  if (predicate.valueKind === 'text' && holdsAddresses(predicate.label)) return 'code';
  const mayBeYear = predicate.valueKind !== 'number' || columnType.year >= MIN_YEAR_PROBABILITY;
  return ALLOWED_TYPES[predicate.valueKind]
    .filter((type) => type !== 'year' || (mayBeYear && coerceValueType(type, predicate)))
    .reduce((best, type) => (columnType[type] > columnType[best] ? type : best));
}

export function isOrdered(valueType: ValueType | undefined): boolean {
  return /^(quantity|count|year|date)$/.test(valueType ?? '');
}

/** Values from 0 to 1 under a header that says "percent" may be fractions. */
function listReadings(header: string, { valueKind, range }: PredicateSummary): HeaderReading[] {
  const mayBeFraction = !!range && range.max <= 1;
  return selectCompoundReadings(listHeaderReadings(header, valueKind === 'number')).flatMap((reading) => {
    if (!isLegibleReading(reading, header, valueKind)) return [];
    if (!mayBeFraction || reading.unit !== 'percent') return reading;
    return reading.words.includes('percentage') ? { ...reading, unit: undefined } : [];
  });
}

/** A frame that adds a tense or a verb to the header misleads if it is wrong, so it needs more evidence. */
function adjustFrames(
  frames: ColumnPrediction['frame'],
  { subjectType }: Usage,
  type: ColumnType,
): ColumnPrediction['frame'] {
  const adjusted = { ...frames };
  const isEvent = subjectType?.category === 'event';
  if (!isEvent && frames['had-count'] < MIN_PAST_COUNT_PROBABILITY)
    [adjusted['has-count'], adjusted['had-count']] = [frames['has-count'] + frames['had-count'], 0];
  // "How many" reads better than "What is the number of".
  if (type === 'count' && !isEvent)
    [adjusted['has-count'], adjusted.attribute] = [adjusted['has-count'] + frames.attribute, 0];
  for (const frame of Object.keys(frames))
    if (frame.startsWith('time:') && frames[frame] < MIN_TIME_VERB_PROBABILITY) adjusted[frame] = 0;
  if (isEvent && !Object.keys(adjusted).some((frame) => frame.startsWith('time:') && adjusted[frame]))
    adjusted['time:held'] = 1;
  return adjusted;
}

/** `stated` has the fields that a stronger source gave. */
export function analyzePredicate(
  predicate: PredicateSummary,
  column: ColumnSample,
  usage: Usage,
  stated: PredicateEntry = {},
): PredicateAnalysis {
  const prediction = classifyColumn(column);
  const type = stated.unit ? 'quantity' : selectType(prediction, predicate, usage);
  const valueType = coerceValueType(toValueType(type), predicate);
  const readings = listReadings(column.header, predicate).map((reading) => ({
    ...removeSubjectPrefix(reading, usage.subjectType),
    unit: stated.unit ?? reading.unit,
  }));
  const values = valueType === 'year' ? 'time' : predicate.valueKind;
  const curated = listCuratedProposals(column.header, readings, { ...usage, values });
  const frames = adjustFrames(prediction.frame, usage, type);
  // "has 5.76 tolls" counts nothing.
  if (predicate.range?.areIntegers === false && !readings[0]?.scale)
    [frames['has-count'], frames['had-count']] = [0, 0];
  // On links between things, a sentence that was written for the label is more reliable than the model.
  const trusted = predicate.valueKind === 'entity' && curated.find(({ candidate }) => candidate.isCurated);
  const proposals = trusted
    ? [trusted]
    : listProposals(curated, readings, frames, type).filter(
        ({ candidate }) =>
          isLegibleSentence(candidate.says, usage.subjectType) &&
          (values === 'time' || fitsValues(candidate, predicate)),
      );
  const isAskable = valueType !== undefined && prediction.role.skip < MAX_SKIP_PROBABILITY;
  const sufficientProbability = predicate.valueKind === 'entity' ? SUFFICIENT_LINK_PROBABILITY : 1;
  const best = isAskable ? selectCandidate(proposals, column, isOrdered(valueType), sufficientProbability) : undefined;
  return { predicate, prediction, valueType, best, fallback: proposals[0]?.candidate.says };
}
