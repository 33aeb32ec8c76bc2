// The classes of the model's heads, in the order of its outputs. scripts/annotator/labels/README.md defines them.
import { QUESTION_USES, ROLES, ROW_KINDS, type ValueType } from '../../../common/index.ts';
import { FRAMES } from './frames.ts';

export const COLUMN_TYPES = [
  'person',
  'place',
  'organization',
  'entity',
  'category',
  'quantity',
  'count',
  'year',
  'month',
  'date',
  'ordinal',
  'boolean',
  'code',
  'text',
  'prose',
] as const;
export type ColumnType = (typeof COLUMN_TYPES)[number];

const VALUE_TYPES: Partial<Record<ColumnType, ValueType>> = {
  person: 'entity',
  place: 'entity',
  organization: 'entity',
  month: 'category',
  prose: 'text',
};

export function toValueType(type: ColumnType): ValueType {
  return VALUE_TYPES[type] ?? (type as ValueType);
}

export const HEAD_CLASSES = {
  role: ROLES,
  columnType: COLUMN_TYPES,
  frame: Object.keys(FRAMES),
  kind: [...ROW_KINDS, 'anonymous'],
  /** Independent probabilities, where the others are distributions. */
  uses: QUESTION_USES,
} as const;
export type HeadName = keyof typeof HEAD_CLASSES;

/** The noun that the model chooses when no candidate fits. */
export const UNKNOWN_NOUN = 'thing';
