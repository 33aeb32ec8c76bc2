// Normalizes a table in which an entity has several rows: which columns tell those rows apart, which describe the
// entity, and which describe one row.
import { computeShare, holdsForMost } from '../../common/index.ts';
import {
  type Cells,
  computeUniqueness,
  createDependencyTest,
  extendKey,
  isTimeColumn,
  MIN_KEY_UNIQUENESS,
} from './dependencies.ts';
import { isKeyHeader } from './naming.ts';
import { computeDistinctRatio } from './statistics.ts';
import { isNumber } from './values/index.ts';

export interface LabelledCells {
  label: string;
  cells: Cells;
}

export interface ObservationLayout<Column> {
  /** With the entity, they identify a row. */
  qualifiers: Column[];
  /** They depend on the entity alone. */
  entityColumns: Column[];
  /** A qualifier whose values are entities that only some of the observed ones relate to, such as an actor's films. */
  related?: { column: Column; columns: Column[] };
  /** All other columns. */
  measures: Column[];
  /** Many of the combinations of entity and qualifiers have a row, as in a panel. */
  isDense: boolean;
  /** A column with many values depends on the entity, so that rows with one name cannot be homonyms. */
  hasIdentifyingColumn: boolean;
  /** The qualifiers are nearly unique without the entity, which is therefore not what the rows observe. */
  isEntityRedundant: boolean;
}

/** Above this ratio of entities to rows, repeated names are homonyms. A dependency raises the bound. */
const MAX_ENTITIES_PER_ROW = { plain: 0.75, withDependency: 0.9 };
/** Below this uniqueness, too many rows would be unnamed. */
const MIN_UNIQUENESS = 0.8;
const MIN_DENSITY = 0.4;
const MAX_QUALIFIERS = 3;
const MAX_CANDIDATES = 12;
const MAX_SAMPLED_ROWS = 20_000;
const MAX_QUALIFIER_LENGTH = 80;
const MIN_FILL = 0.9;

function countDistinct(cells: Cells): number {
  return new Set(cells).size;
}

/** Selects all the rows of some entities, since a key is tested within each entity's rows. */
function sampleRows(entities: Cells): number[] {
  const groups = [...Map.groupBy(entities.keys(), (row) => entities[row]).values()];
  const stride = Math.ceil(entities.length / MAX_SAMPLED_ROWS);
  return groups.filter((_, index) => index % stride === 0).flatMap((rows) => rows.slice(0, MAX_SAMPLED_ROWS));
}

function isNumeric({ cells }: LabelledCells): boolean {
  return holdsForMost(cells.filter(Boolean).slice(0, MAX_SAMPLED_ROWS), isNumber);
}

function findQualifiers<Column extends LabelledCells>(
  entities: Cells,
  columns: Column[],
  isLink: (column: Column) => boolean,
): { qualifiers: Column[]; uniqueness: number; hasTime: boolean } {
  const rows = sampleRows(entities);
  const base = rows.map((row) => entities[row]);
  const samples = columns
    .map((column) => ({ column, label: column.label, cells: rows.map((row) => column.cells[row]) }))
    .filter(({ cells }) => computeShare(cells, (cell) => cell && cell.length <= MAX_QUALIFIER_LENGTH) >= MIN_FILL);
  const times = samples.filter(({ column }) => isTimeColumn(column)).slice(0, MAX_CANDIDATES);
  const categories = samples
    .filter((sample) => !times.includes(sample))
    .filter((sample) => isLink(sample.column) || !(isNumeric(sample) || isKeyHeader(sample.label)))
    .filter(({ column }) => computeDistinctRatio(column.cells) < 1)
    .slice(0, MAX_CANDIDATES);
  const byTime = extendKey([base], times, 2);
  // A film determines its year, so the film, not the year, is what an actor's row is about.
  const finer = categories.find(({ column, cells }) => {
    if (computeUniqueness([base, cells]) < MIN_KEY_UNIQUENESS) return false;
    const dependsOnColumn = createDependencyTest(column.cells);
    return byTime.columns.length > 0 && byTime.columns.every((time) => dependsOnColumn(time.column.cells));
  });
  if (finer) return { qualifiers: [finer.column], uniqueness: computeUniqueness([base, finer.cells]), hasTime: false };
  const key = [base, ...byTime.columns.map(({ cells }) => cells)];
  const rest = extendKey(key, categories, MAX_QUALIFIERS - byTime.columns.length);
  return {
    qualifiers: [...rest.columns, ...byTime.columns].map(({ column }) => column),
    uniqueness: rest.uniqueness,
    hasTime: byTime.columns.length > 0,
  };
}

/**
 * `entities` identifies the entity of each row, and `columns` excludes those that it was made from.
 * Returns undefined if each row is an entity of its own, or if no columns tell an entity's rows apart.
 */
export function findObservationLayout<Column extends LabelledCells>(
  entities: Cells,
  columns: Column[],
  isLink: (column: Column) => boolean = () => false,
): ObservationLayout<Column> | undefined {
  const entityCount = countDistinct(entities);
  if (entityCount > MAX_ENTITIES_PER_ROW.withDependency * entities.length) return undefined;
  const repeatsOften = entityCount <= MAX_ENTITIES_PER_ROW.plain * entities.length;
  const dependsOnEntity = createDependencyTest(entities);
  const entityColumns = columns.filter(({ cells }) => dependsOnEntity(cells));
  const varying = columns.filter((column) => !entityColumns.includes(column));
  const { qualifiers, uniqueness, hasTime } = findQualifiers(entities, varying, isLink);
  if (qualifiers.length === 0 || uniqueness < MIN_UNIQUENESS) return undefined;

  const qualifierUniqueness = computeUniqueness(qualifiers.map(({ cells }) => cells));
  // Of the other entities, the share that have a row with the same qualifiers as a given row.
  const isDense = (1 / qualifierUniqueness - 1) / Math.max(1, entityCount - 1) >= MIN_DENSITY;
  const hasIdentifyingColumn = entityColumns.some(({ cells }) => countDistinct(cells) > Math.max(1, entityCount / 2));
  const isEntityRedundant = qualifierUniqueness >= MIN_UNIQUENESS && !hasIdentifyingColumn;
  let measures = varying.filter((column) => !qualifiers.includes(column));
  const layout = { qualifiers, entityColumns, measures, isDense, hasIdentifyingColumn, isEntityRedundant };
  if (hasTime) return repeatsOften || hasIdentifyingColumn ? layout : undefined;

  const [column] = qualifiers;
  const dependsOnQualifier = createDependencyTest(column.cells);
  const dependent = qualifiers.length === 1 ? measures.filter(({ cells }) => dependsOnQualifier(cells)) : [];
  measures = measures.filter((measure) => !dependent.includes(measure));
  if (!repeatsOften && !hasIdentifyingColumn && dependent.length === 0) return undefined;
  // Counties of one name in several states, each with a population of its own, are homonyms.
  if (!isDense && !hasIdentifyingColumn && measures.some(isNumeric)) return undefined;
  const isRelation = qualifiers.length === 1 && (!isDense || measures.length === 0);
  return isRelation ? { ...layout, measures, related: { column, columns: dependent } } : layout;
}
