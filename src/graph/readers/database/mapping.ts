// Maps a database's tables to classes, and its columns, foreign keys and link tables to predicates.
import { toNoun } from '../../../common/english/index.ts';
import { mintIri, type SqlNodeMapping, type SqlPredicateMapping, type TableDeclaration } from '../../store/index.ts';
import { computeUniqueness, isTimeColumn } from '../dependencies.ts';
import { isIdHeader, isKeyHeader } from '../naming.ts';
import { findObservationLayout } from '../observations.ts';
import { toHeaderKey } from '../words.ts';
import { quoteIdentifier } from './catalog.ts';
import type { ColumnDatatype, DatabaseColumn } from './columns.ts';
import { type DatabaseTable, findNamingColumns, findReferences, type Reference } from './tables.ts';

export interface ClassPlan {
  table: DatabaseTable;
  noun: string;
  mapping: SqlNodeMapping;
  declaration: TableDeclaration;
}

export interface PredicatePlan {
  table: DatabaseTable;
  iri: string;
  label: string;
  mapping: SqlPredicateMapping;
  /** Absent where the objects are nodes. */
  datatype?: ColumnDatatype;
}

type Subject = Pick<SqlPredicateMapping, 'subject' | 'subjectNodes' | 'conditions' | 'hasUniqueSubject'>;
type Target = Pick<Reference, 'label' | 'expression' | 'conditions'>;

/** A table of two references links their rows if few of its pairs repeat. */
const MIN_PAIR_UNIQUENESS = 0.9;

function isPersonNoun(noun: string): boolean {
  return toNoun(noun).category === 'person';
}

function toNameExpression(naming: DatabaseColumn[]): string | undefined {
  const parts = naming.map(({ expression, conditions }) =>
    conditions.length === 0 || conditions.join() === `${expression} IS NOT NULL`
      ? expression
      : `CASE WHEN ${conditions.join(' AND ')} THEN ${expression} END`,
  );
  if (parts.length < 2) return parts[0];
  const areComplete = naming.every(({ conditions }) => conditions.length === 0);
  return areComplete ? `(${parts.join(" || ' ' || ")})` : `nullif(concat_ws(' ', ${parts.join(', ')}), '')`;
}

export class DatabaseMapper {
  readonly classes: ClassPlan[] = [];
  readonly predicates: PredicatePlan[] = [];
  private readonly iris = new Set<string>();
  private readonly references: Map<DatabaseTable, Reference[]>;
  private readonly referenced: Set<DatabaseTable>;
  private readonly classIndexes = new Map<DatabaseTable, number>();

  constructor(tables: DatabaseTable[]) {
    this.references = findReferences(tables);
    this.referenced = new Set(this.references.values().flatMap((references) => references.map(({ target }) => target)));
    // Every class gets its index before any predicate refers to it.
    for (const mapPredicates of tables.map((table) => this.mapTable(table))) mapPredicates();
  }

  /** Adds the table's class, if it has one. Returns a function that adds its predicates. */
  private mapTable(table: DatabaseTable): () => void {
    const { keyColumn } = table;
    const references = this.references.get(table) as Reference[];
    const columns = table.columns.filter(
      (column) =>
        column.values.length > 0 &&
        !references.some((reference) => reference.columns.includes(column)) &&
        !(
          column === keyColumn &&
          (isIdHeader(column.label) || (column.datatype === 'integer' && !isTimeColumn(column)))
        ),
    );
    const isReferenced = this.referenced.has(table);
    // A primary key that is a foreign key extends the rows of another table.
    const parent = references.find((reference) => reference.columns.length === 1 && reference.columns[0] === keyColumn);
    if (parent && !isReferenced) {
      const others = references.filter((reference) => reference !== parent);
      return () => this.addPredicates(table, this.toSubject(parent), columns, others);
    }
    const naming = findNamingColumns(table, columns, references.length > 0);
    const facts = columns.filter((column) => !naming.includes(column));
    const isLink =
      naming.length === 0 &&
      references.length === 2 &&
      (facts.length === 0 ||
        (!isReferenced && computeUniqueness(references.map(({ cells }) => cells)) >= MIN_PAIR_UNIQUENESS));
    if (isLink && facts.length === 0 && !isReferenced) return () => this.addEdges(table, references);
    const observations = isReferenced ? undefined : this.mapObservations(table, naming, facts, references);
    if (observations) return observations;
    const row = this.addClass(table, table.noun, table.key, toNameExpression(naming));
    this.classIndexes.set(table, row.subjectNodes);
    return () => {
      this.addPredicates(table, row, facts, references);
      if (isLink) this.addEdges(table, references);
    };
  }

  /** A table that is not normalized may repeat a name for each year. */
  private mapObservations(
    table: DatabaseTable,
    naming: DatabaseColumn[],
    facts: DatabaseColumn[],
    references: Reference[],
  ): (() => void) | undefined {
    const name = toNameExpression(naming);
    if (!name) return undefined;
    const names = naming[0].cells.map((_, row) => naming.map(({ cells }) => cells[row]).join(' '));
    const layout = findObservationLayout<DatabaseColumn | Reference>(
      names,
      [...facts, ...references],
      (column) => 'target' in column,
    );
    if (!layout?.qualifiers.some(isTimeColumn) || layout.isEntityRedundant) return undefined;
    if (table.keyColumn && !layout.isDense && !layout.hasIdentifyingColumn) return undefined;
    const header = naming.length === 1 ? naming[0].label.replace(/ ?(?:name|title)$/, '') : '';
    const noun = header || table.noun;
    const entity = this.addClass(table, noun, name, name, `${name} IS NOT NULL`);
    const row = this.addClass(table, 'record', table.key);
    return () => {
      const add = (subject: Subject, columns: (DatabaseColumn | Reference)[]): string[] =>
        columns.map((column) => this.addPredicate(table, subject, column));
      add(entity, layout.entityColumns);
      const target = { label: noun, expression: name, conditions: entity.conditions };
      const key = [this.addPredicate(table, row, target, entity.subjectNodes), ...add(row, layout.qualifiers)];
      Object.assign(this.classes[row.subjectNodes].declaration, { rowKind: 'observation', key });
      add(row, layout.measures);
    };
  }

  /** `condition` is given where several rows share a key. */
  private addClass(table: DatabaseTable, noun: string, key: string, label?: string, condition?: string): Subject {
    const type = this.mintUniqueIri('type', table.name);
    const prefix = `${this.mintUniqueIri('row', table.name)}/`;
    const mapping = { type, prefix, table: quoteIdentifier(table.name), key, label, condition };
    const declaration = { type, title: table.noun, hasNames: label !== undefined };
    const subjectNodes = this.classes.push({ table, noun, mapping, declaration }) - 1;
    return { subject: key, subjectNodes, conditions: condition ? [condition] : [], hasUniqueSubject: !condition };
  }

  private toSubject({ expression, conditions, target }: Reference): Subject {
    const subjectNodes = this.classIndexes.get(target) as number;
    return { subject: expression, subjectNodes, conditions, hasUniqueSubject: false };
  }

  private addPredicates(
    table: DatabaseTable,
    subject: Subject,
    columns: DatabaseColumn[],
    references: Reference[],
  ): void {
    for (const column of [...references, ...columns]) this.addPredicate(table, subject, column);
  }

  /** The subject is the end that the table's name begins with, as "book" in "book_author". */
  private addEdges(table: DatabaseTable, references: Reference[]): void {
    // A table "director" or "film_director" that links films to people names the people's role.
    const role = table.noun.split(' ').at(-1) as string;
    const people = references.filter(({ label, target }) => label === target.noun && isPersonNoun(label));
    if (people.length === 1 && isPersonNoun(role) && role !== people[0].label) {
      const [other] = references.filter((reference) => reference !== people[0]);
      this.addPredicate(table, this.toSubject(other), { ...people[0], label: role });
      return;
    }
    const isFirst = ({ label }: Reference): number => Number(toHeaderKey(table.noun).startsWith(toHeaderKey(label)));
    const [from, to] = references.toSorted((a, b) => isFirst(b) - isFirst(a));
    // With "user1" and "user2", the table's name is the relation.
    const label = /^(?:to|target)\b|\d$/.test(to.label) || isKeyHeader(to.label) ? table.noun : to.label;
    this.addPredicate(table, this.toSubject(from), { ...to, label });
  }

  private addPredicate(
    table: DatabaseTable,
    subject: Subject,
    column: DatabaseColumn | Reference | Target,
    nodes?: number,
  ): string {
    const { label, expression, conditions } = column;
    const objectNodes = 'target' in column ? this.classIndexes.get(column.target) : nodes;
    const { datatype, decimals } = 'datatype' in column ? column : ({} as Partial<DatabaseColumn>);
    const iri = this.mintUniqueIri(datatype ? 'property' : 'relation', table.name, label.replaceAll(' ', '_'));
    const mapping = {
      ...subject,
      table: quoteIdentifier(table.name),
      object: expression,
      conditions: [...new Set([...subject.conditions, ...conditions])],
      objectNodes,
      decimals,
    };
    this.predicates.push({ table, iri, label, mapping, datatype });
    return iri;
  }

  private mintUniqueIri(...segments: string[]): string {
    const base = mintIri(...segments);
    let iri = base;
    for (let number = 2; this.iris.has(iri); number++) iri = `${base}-${number}`;
    this.iris.add(iri);
    return iri;
  }
}
