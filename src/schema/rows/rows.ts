// Rows that have no name of their own, and the descriptions that stand in for one.
import { fold, getLocalName, type Noun } from '../../common/english/index.ts';
import { computeShare, type RowKind, type TableEntry } from '../../common/index.ts';
import { RDF, type TableDeclaration } from '../../graph/index.ts';
import { normalizeKey } from '../catalog.ts';
import type { Predicate } from '../predicate.ts';
import type { Profile } from '../profile.ts';
import { forEachPredicate, sampleEvenly } from '../statistics.ts';
import { createRowColumn, isTime, type RowColumn } from './columns.ts';
import { parseNameTemplate, type TemplatePart } from './description.ts';
import { resolveRowNaming } from './row-class.ts';

/** A class whose members are described by their key. Every predicate has the row as its subject. */
export interface RowClass {
  classId: number;
  kind: RowKind;
  /** Leads to the entity that an observation is of, or to the main party of an event. */
  namePredicate?: Predicate;
  /** The rest of the key. */
  qualifierPredicates: Predicate[];
  /** As a lexicon would state it. */
  entry: Required<Omit<TableEntry, 'noun'>>;
  /** What a row is, where its class has no noun. */
  noun?: Noun;
  /** Each row is only a span of time, such as a day. */
  isPeriod: boolean;
  /** Its description holds another of several columns, as an order line's holds its order's. */
  isNested: boolean;
  /** A qualifier is a place, such as the state that tells two cities apart. */
  hasLocation: boolean;
  /** Empty if the rows are not named. */
  parts: TemplatePart[];
}

type RowContext = Pick<Profile, 'graph' | 'labels' | 'types' | 'options' | 'getTable' | 'getPredicate'>;

/** Keys are tested on consecutive rows, since duplicates tend to be adjacent. */
const MAX_SAMPLED_ROWS = 50_000;
const LABEL_SAMPLE_SIZE = 20;
const MIN_UNLABELLED_MEMBERS = 5;

export class Rows {
  readonly classes: RowClass[] = [];
  private readonly classesById = new Map<number, RowClass>();
  private readonly context: RowContext;
  private readonly typePredicate: number;

  constructor(context: RowContext) {
    const { graph, types, options } = context;
    this.context = context;
    this.typePredicate = graph.terms.findIri(`${RDF}type`);
    // A sample of a graph cannot show that a description is unique.
    if (options.isSample) return;
    const declarations = new Map(graph.tables.map((table) => [graph.terms.findIri(table.type), table]));
    const getMembers = (classId: number): Uint32Array => graph.backward.getNeighbors(classId, this.typePredicate);
    // A table is usually smaller than those that refer to it, and must be resolved before them.
    for (const classId of types.listClassIds().sort((a, b) => getMembers(a).length - getMembers(b).length)) {
      const members = getMembers(classId);
      const declared = declarations.get(classId);
      const hasTemplate = context.getTable(classId).nameTemplate !== undefined;
      const isUnlabelled = !declared && this.holdsUnlabelledRecords(classId, members);
      if (members.length === 0 || !(declared || isUnlabelled || hasTemplate)) continue;
      const rowClass = this.createClass(classId, members, declared ?? { title: '', hasNames: !isUnlabelled });
      const isDated = rowClass?.qualifierPredicates.some(({ phrasing }) => phrasing.values === 'time');
      if (!rowClass || !(declared || hasTemplate || isDated)) continue;
      this.classes.push(rowClass);
      this.classesById.set(classId, rowClass);
      if (rowClass.kind !== 'entity') this.assignRoles(rowClass, members.length);
    }
  }

  /** Undefined unless the node is a row that does not go by its own name. */
  getClass(node: number): RowClass | undefined {
    if (this.classes.length === 0) return undefined;
    for (const type of this.context.graph.forward.getNeighbors(node, this.typePredicate)) {
      const rowClass = this.classesById.get(type);
      if (rowClass) return rowClass;
    }
    return undefined;
  }

  /** In RDF, an unlabelled node that another links to is part of a relation, which a question passes through instead. */
  private holdsUnlabelledRecords(classId: number, members: Uint32Array): boolean {
    const { graph, labels, types } = this.context;
    const isRecord = (node: number): boolean => graph.backward.getDegree(node) === 0 && !labels.getLabel(node);
    if (members.length < MIN_UNLABELLED_MEMBERS || !sampleEvenly(members, LABEL_SAMPLE_SIZE).every(isRecord))
      return false;
    return types.getType(classId) !== undefined;
  }

  private listColumns(rows: number[]): RowColumn[] {
    const { graph, types } = this.context;
    const ids = new Set<number>();
    for (const row of sampleEvenly(rows)) forEachPredicate(graph.forward, row, (id) => ids.add(id));
    return [...ids]
      .sort((a, b) => a - b)
      .flatMap((id) => (types.predicates.includes(id) ? [] : (this.context.getPredicate(id) ?? [])))
      .map((predicate) => {
        const { objects } = predicate.statistics.sample;
        const isEvent = this.getClass(objects[0])?.kind === 'event';
        return createRowColumn(graph, predicate, rows, { noun: types.findDominantType(objects)?.noun, isEvent });
      });
  }

  private createClass(
    classId: number,
    members: Uint32Array,
    declaration: Omit<TableDeclaration, 'type'>,
  ): RowClass | undefined {
    const { labels, types } = this.context;
    const entry = this.context.getTable(classId);
    const start = Math.max(0, (members.length - MAX_SAMPLED_ROWS) >> 1);
    const rows = [...members.subarray(start, start + MAX_SAMPLED_ROWS)];
    const noun = types.getType(classId)?.noun;
    const isOrdinary = declaration.hasNames && entry.nameTemplate === undefined;
    if (isOrdinary && (entry.rowKind ?? noun?.category) !== 'event') return undefined;
    const isShowable = ({ kind, cells }: RowColumn): boolean =>
      kind !== 'link' ||
      computeShare(sampleEvenly(cells.filter(Boolean).map(Number), LABEL_SAMPLE_SIZE), (node) =>
        this.canName(node, classId),
      ) >
        1 / 2;
    const all = this.listColumns(rows);
    const listKeys = ({ predicate: { statistics }, label }: RowColumn): string[] => [
      labels.getTermLabel(statistics.id) ?? label,
      getLocalName(statistics.iri),
      statistics.iri,
      label,
    ];
    const findColumn = (key: string): RowColumn | undefined =>
      all.find((column) => listKeys(column).some((own) => normalizeKey(own) === normalizeKey(key)));
    const getKey = (column: RowColumn): string =>
      listKeys(column).find((key) => !/[{}]/.test(key) && findColumn(key) === column) as string;
    const naming = resolveRowNaming({
      entry,
      declaration,
      noun,
      columns: all.filter(isShowable),
      labels: rows.map((row) => fold(labels.getLabel(row) ?? '')),
      findColumn,
      toSlot: (column) => `{${getKey(column)}}`,
    });
    if (!naming) return undefined;
    const { kind, key, nameTemplate, isPeriod = false } = naming;
    const subject = key.find((column, index) => index === 0 && !declaration.hasNames && !isTime(column));
    return {
      classId,
      kind,
      namePredicate: subject?.predicate,
      qualifierPredicates: key.filter((column) => column !== subject).map(({ predicate }) => predicate),
      entry: { rowKind: kind, key: key.map(getKey), nameTemplate },
      noun: naming.noun,
      isPeriod,
      hasLocation: key.some((column) => column !== subject && column.noun?.category === 'place'),
      isNested: key.some(({ predicate }) => this.hasLongDescription(predicate.statistics.sample.objects[0])),
      parts: parseNameTemplate(nameTemplate, (slot) => findColumn(slot)?.predicate),
    };
  }

  private hasLongDescription(node: number): boolean {
    return (this.getClass(node)?.entry.key.length ?? 0) > 1;
  }

  /** A row of another table may be described in turn. */
  private canName(node: number, classId: number): boolean {
    const { graph, labels } = this.context;
    if (graph.forward.has(node, this.typePredicate, classId)) return false;
    const rowClass = this.getClass(node);
    if (rowClass) return rowClass.parts.length > 0;
    const isRow = graph.tables.some(({ type }) =>
      graph.forward.has(node, this.typePredicate, graph.terms.findIri(type)),
    );
    return isRow || labels.getLabel(node) !== undefined;
  }

  /** A predicate that other classes use too keeps its role, as does one whose role the user chose. */
  private assignRoles({ namePredicate, qualifierPredicates }: RowClass, memberCount: number): void {
    for (const predicate of [namePredicate ?? [], qualifierPredicates].flat()) {
      if (predicate.statistics.subjects.length > memberCount || predicate.entry.provenance.role?.source === 'user')
        continue;
      predicate.semantics.role = predicate === namePredicate ? 'name' : 'qualifier';
    }
  }
}
