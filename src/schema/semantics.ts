// What a predicate means, in no language. Sampling and validation read only this, never a label or a form.
import type { Cardinality, QuestionUse, Role, Scale, ValueType } from '../common/index.ts';
import type { ValueKind } from './annotator.ts';
import type { ResolvedPredicate } from './resolve.ts';

export interface PredicateSemantics {
  role: Role;
  valueType: ValueType;
  unit?: string;
  scale?: Scale;
  /** Set only where the user states it, in which case it overrides the statistics. */
  cardinality?: Cardinality;
  /** Many subjects share an object in the world, however few the graph lists: many people were born in one city. */
  hasOpenInverse: boolean;
  transitive: boolean;
  summable: boolean;
  /** A subject that has a value is dead or dissolved. */
  marksEnd: boolean;
  /** Uses that give poor questions. */
  excludedUses: QuestionUse[];
}

const DEFAULT_VALUE_TYPES: Record<ValueKind, ValueType> = {
  entity: 'entity',
  text: 'text',
  number: 'quantity',
  time: 'date',
  boolean: 'boolean',
};

/** How values that are stored as `storedKind` are read under `valueType`. A node or a boolean can only become a category. */
export function resolveValueKind(storedKind: ValueKind, valueType: ValueType | undefined): ValueKind {
  if (storedKind === 'boolean' && valueType === 'category') return 'text';
  if (!valueType || storedKind === 'entity' || storedKind === 'boolean' || valueType === 'boolean') return storedKind;
  if (valueType === 'year' || valueType === 'date') return 'time';
  if (valueType === 'quantity' || valueType === 'count' || valueType === 'ordinal') return 'number';
  return valueType === 'code' && storedKind === 'number' ? 'number' : 'text';
}

export function resolveSemantics(entry: ResolvedPredicate, storedKind: ValueKind): PredicateSemantics {
  const { cardinality, provenance } = entry;
  const isRetypable = entry.valueType === 'category' || (storedKind !== 'entity' && storedKind !== 'boolean');
  const stated = isRetypable && entry.valueType !== 'boolean' ? entry.valueType : undefined;
  const valueType = stated ?? DEFAULT_VALUE_TYPES[storedKind];
  return {
    // A predicate that is kept against an annotator's advice has no role of its own.
    role: entry.role && entry.role !== 'skip' ? entry.role : 'clue',
    valueType,
    unit: entry.unit || undefined,
    scale: entry.scale,
    cardinality: provenance.cardinality?.source === 'user' ? cardinality : undefined,
    hasOpenInverse: provenance.cardinality?.source !== 'declared' && (cardinality?.startsWith('many') ?? false),
    transitive: entry.transitive ?? false,
    summable: entry.summable ?? valueType === 'count',
    // A death rate or a number of deaths ends nothing.
    marksEnd: entry.marksEnd === true && valueType !== 'quantity' && valueType !== 'count',
    excludedUses: entry.excludedUses ?? [],
  };
}
