// Removes the guesses that the statistics contradict. The user's and the source's own statements are never vetoed.
import type { PredicateEntry, ValueType } from '../common/index.ts';
import type { Annotated, AnnotationLayer, PredicateSummary, SchemaSummary, ValueKind } from './annotator.ts';
import { isSingleValued } from './statistics.ts';

export const MAX_YEAR = 2200;

const COMPATIBLE_TYPES: Record<ValueKind, ValueType[]> = {
  entity: ['entity', 'category'],
  text: ['entity', 'category', 'text', 'code', 'definition'],
  number: ['quantity', 'count', 'ordinal', 'year', 'code', 'category'],
  time: ['date', 'year'],
  boolean: ['boolean'],
};

/** The claimed type, or the nearest one that the stored values allow; undefined if they contradict it. */
export function coerceValueType(
  claimed: ValueType,
  { valueKind, range, datatype }: PredicateSummary,
): ValueType | undefined {
  if (valueKind === 'number' && (claimed === 'year' || claimed === 'date'))
    return range?.areIntegers && range.max <= MAX_YEAR && Math.max(range.max, -range.min) > 99 ? 'year' : undefined;
  if (valueKind === 'number' && claimed === 'count' && range && !range.areIntegers) return 'quantity';
  if (valueKind === 'time' && COMPATIBLE_TYPES.time.includes(claimed))
    return datatype?.endsWith('#gYear') ? 'year' : 'date';
  if (COMPATIBLE_TYPES[valueKind].includes(claimed)) return claimed;
  if (claimed === 'boolean') return undefined;
  // Values such as "5 ft 3 in" or "1999–2000" can be asked for, but not compared.
  if (valueKind === 'text') return 'text';
  return valueKind === 'entity' ? 'entity' : undefined;
}

function applyVetoes(
  entry: Annotated<PredicateEntry>,
  predicate: PredicateSummary,
  isCurated: boolean,
): Annotated<PredicateEntry> {
  const { valueKind, factCount, subjectCount, objectCount, subjectClass, objectClass, chainedShare } = predicate;
  const hasOneObject = isSingleValued(factCount, subjectCount);
  const hasOneSubject = isSingleValued(factCount, objectCount);
  const valueType = entry.valueType && coerceValueType(entry.valueType, predicate);
  const isNumber = valueKind === 'number';
  // A symmetric relation joins members of one class, and is no hierarchy.
  const maySymmetric = isCurated || (subjectClass === objectClass && hasOneObject === hasOneSubject);
  const contradictsCardinality =
    (entry.cardinality?.endsWith('one') && !hasOneObject) || (entry.cardinality?.startsWith('one') && !hasOneSubject);
  return {
    ...entry,
    valueType,
    symmetric: (entry.symmetric && valueKind === 'entity' && maySymmetric) || undefined,
    transitive: entry.transitive && chainedShare === 0 ? undefined : entry.transitive,
    cardinality: contradictsCardinality ? undefined : entry.cardinality,
    // Inverses are found from the facts themselves.
    inverse: undefined,
    summable: isNumber ? entry.summable : undefined,
    scale: isNumber ? entry.scale : undefined,
    unit: isNumber ? entry.unit : undefined,
  };
}

/** The layer without vetoed fields, and without entries for predicates that are not in `summary`. */
export function vetoGuesses(layer: AnnotationLayer, summary: SchemaSummary): AnnotationLayer {
  if (layer.source === 'user' || layer.source === 'declared') return layer;
  const isCurated = layer.source === 'built-in' || layer.source === 'rules';
  const entries = summary.predicates.flatMap((predicate) => {
    const entry = layer.predicates?.[predicate.iri];
    return entry ? [[predicate.iri, applyVetoes(entry, predicate, isCurated)]] : [];
  });
  return { ...layer, predicates: Object.fromEntries(entries) };
}
