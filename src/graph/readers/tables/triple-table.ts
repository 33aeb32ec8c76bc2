// Tables of facts can be as large as any RDF file, so their cells are numbered as they come and no row is kept.
import { computeShare, createNullTest, holdsForMost } from '../../../common/index.ts';
import { Dictionary, IntegerList } from '../../store/index.ts';
import { checkCells, MAX_TABLE_CELLS } from '../limits.ts';
import type { Property } from '../minting.ts';
import { type Cell, type Reading, ROWS_PER_REPORT } from '../reading.ts';
import { DITTO_SYMBOL } from '../sheets/cells.ts';
import { ColumnTyper, createListSplitter, getCellText } from '../values/index.ts';
import { isUpperCase, toLabel, toReadableName } from '../words.ts';
import { createColumnLabels, toColumn } from './columns.ts';
import type { Grid } from './grid.ts';
import type { TripleLayout } from './layout.ts';

const IRI = /^<(\w+:[^\s<>]+)>$|^((?:https?:\/\/|urn:)\S+)$/;
const QUOTED_LITERAL = /^"(.*)"(?:@([\w-]+)|\^\^<([^<>]+)>)$/s;
const MAX_NAME_LENGTH = 150;
/** How many of a relation's values decide whether they are entities. */
const SAMPLE_VALUES = 5000;

export interface TripleGrid {
  grid: Grid;
  layout: TripleLayout;
}

/** The facts of one relation. Subjects and objects are numbers of cells. */
interface Facts {
  subjects: IntegerList;
  objects: IntegerList;
  /** Each fact's index among all rows. */
  factIndexes: IntegerList;
}

export class TripleTables {
  private readonly cells = new Dictionary();
  private readonly relations = new Map<string, Facts>();
  private readonly rows = new IntegerList();
  private readonly tables = new IntegerList();
  /** For each table, its other columns' values, by a fact's index. */
  private readonly edgeProperties: ((factIndex: number) => Property[])[] = [];
  private readonly isSubject: Uint8Array;
  /** The id of each cell's entity, plus one. */
  private readonly entities: Uint32Array;
  private readonly typer: ColumnTyper;
  /** The cells of the ragged rows that could not be read, any of which may be a relation. */
  private readonly relationsWithGaps = new Set<string>();
  private readonly grids: TripleGrid[];
  private readonly reading: Reading;
  private readonly findRow: (name: string) => number | undefined;

  /** `findRow` gives the entity of that name in another table, if there is one. */
  constructor(grids: TripleGrid[], reading: Reading, findRow: (name: string) => number | undefined) {
    this.grids = grids;
    this.reading = reading;
    this.findRow = findRow;
    const { cells } = this;
    this.typer = new ColumnTyper(reading, {
      label: grids.map(({ grid }) => grid.sheet.label).join(', '),
      usesSemicolons: grids.some(({ grid }) => grid.sheet.separator === ';'),
      *values() {
        for (let cell = 0; cell < cells.size; cell++) yield cells.getText(cell);
      },
    });
    for (const [table, grid] of grids.entries()) this.collectFacts(grid, table);
    this.isSubject = new Uint8Array(cells.size);
    this.entities = new Uint32Array(cells.size);
    for (const { subjects } of this.relations.values()) for (const cell of subjects.view()) this.isSubject[cell] = 1;
  }

  addTriples(): void {
    const { builder, minter, report } = this.reading;
    const ignoresCase = [...this.relations.keys()].every(isUpperCase);
    for (const [name, facts] of this.relations) {
      const iri = IRI.exec(name);
      const { label, getObjects, holdsEntities } = this.readObjects(toLabel(name, ignoresCase), facts.objects.view());
      let predicate: number | undefined;
      for (let index = 0; index < facts.factIndexes.length; index++) {
        if (index % ROWS_PER_REPORT === 0) report();
        const factIndex = facts.factIndexes.items[index];
        const table = this.tables.items[factIndex];
        builder.setSource(this.grids[table].grid.sheet.source, this.rows.items[factIndex]);
        for (const object of getObjects(facts.objects.items[index])) {
          predicate ??= iri
            ? builder.iri(iri[1] ?? iri[2])
            : minter.mintTerm(holdsEntities ? 'relation' : 'property', label);
          minter.addEdge(
            this.getEntity(facts.subjects.items[index]),
            predicate,
            object,
            this.edgeProperties[table](factIndex),
          );
        }
      }
      if (this.relationsWithGaps.has(name) && predicate !== undefined) builder.predicatesWithGaps.add(predicate);
    }
  }

  private collectFacts({ grid, layout }: TripleGrid, table: number): void {
    const roles = [layout.subject, layout.relation, layout.object];
    const labels = layout.hasHeader ? createColumnLabels(grid.sample[0]) : [];
    const extraColumns = labels.flatMap((label, index) =>
      roles.includes(index) || !label || label === 'ID' ? [] : [{ label, index, cells: [] as Cell[] }],
    );
    const firstFactIndex = this.rows.length;
    const incomplete: number[] = [];
    // Where a third of the rows have no subject, each subject is written once, above its other facts.
    const fillsSubjects = computeShare(grid.sample, (cells) => cells[layout.subject] === '') >= 1 / 3;
    let previous: string[] = [];
    grid.forEachRow(layout.hasHeader, (cells, row, ragged) => {
      previous = roles.map((column, role) => {
        const text = getCellText(cells[column]);
        const isRepeat = role < 2 && (text ? text.length < 6 && DITTO_SYMBOL.test(text) : fillsSubjects && !ragged);
        return isRepeat ? (previous[role] ?? '') : text;
      });
      const [subject, relation, object] = previous;
      if (ragged?.gaps.some((index) => roles.includes(index))) {
        for (const cell of [relation, ...ragged.written]) this.relationsWithGaps.add(getCellText(cell));
        return;
      }
      if (!subject || !relation) return void incomplete.push(row);
      let facts = this.relations.get(relation);
      if (!facts) {
        facts = { subjects: new IntegerList(), objects: new IntegerList(), factIndexes: new IntegerList() };
        this.relations.set(relation, facts);
      }
      facts.subjects.push(this.cells.intern(subject));
      facts.objects.push(this.cells.intern(object));
      facts.factIndexes.push(this.rows.length);
      this.rows.push(row);
      this.tables.push(table);
      checkCells(grid.sheet.label, (this.rows.length - firstFactIndex) * extraColumns.length, MAX_TABLE_CELLS);
      for (const extra of extraColumns) extra.cells.push(cells[extra.index]);
    });
    const { builder, minter } = this.reading;
    if (!layout.hasHeader && grid.sample[0].length > 3) {
      builder.notes.push(`${grid.sheet.label}: skipped the columns after the third, which have no header.`);
    }
    grid.log.addSkippedRows('rows with no subject or relation', incomplete);
    const columns = extraColumns.map(({ label, cells }) => {
      const column = toColumn(label, cells);
      return { items: column.items, type: this.typer.type(label, column.items.flat()) };
    });
    this.edgeProperties.push((factIndex) =>
      columns.flatMap(({ items, type }) =>
        items[factIndex - firstFactIndex].map(
          (item): Property => [minter.mintTerm('property', type.label), builder.literal(type.literal(item))],
        ),
      ),
    );
  }

  private getEntity(cell: number): number {
    this.entities[cell] ||= this.getNamedEntity(this.cells.getText(cell)) + 1;
    return this.entities[cell] - 1;
  }

  private getNamedEntity(name: string): number {
    const { builder, minter } = this.reading;
    const iri = IRI.exec(name);
    if (iri) return builder.iri(iri[1] ?? iri[2]);
    const row = this.findRow(name);
    if (row !== undefined) return row;
    const node = minter.mintNode('entity', name);
    minter.addLabel(node, toReadableName(name));
    return node;
  }

  /** Decides, for one relation as a whole, whether its objects are entities or values, and of what type. */
  private readObjects(
    label: string,
    objects: Uint32Array,
  ): { label: string; holdsEntities: boolean; getObjects(cell: number): number[] } {
    const { cells, reading } = this;
    const distinct = objects.toSorted().filter((cell, index, sorted) => cell !== sorted[index - 1]);
    const step = Math.ceil(distinct.length / SAMPLE_VALUES);
    const sampled = [...distinct.filter((_, index) => index % step === 0)];
    const sample = sampled.map((cell) => cells.getText(cell));
    const isNull = createNullTest(sample);
    const split = createListSplitter(label, sample, { commas: false });
    const getItems = (cell: number): string[] =>
      this.isSubject[cell] ? [cells.getText(cell)] : split(cells.getText(cell)).filter((item) => !isNull(item));

    // A film called "1984" does not make the year an entity, but numbers that are mostly subjects are ids.
    const mayBeValues =
      !holdsForMost(sampled, (cell) => this.isSubject[cell] || this.findRow(cells.getText(cell)) !== undefined) &&
      holdsForMost(sampled.flatMap(getItems), (item) => /\d|^(?:true|false|yes|no|[ynft])$/i.test(item));
    const values = mayBeValues ? [...distinct].flatMap(getItems) : [];
    const type = this.typer.type(label, values);
    const holdsEntities = type.isText && !holdsForMost(values, (value) => !/\p{L}/u.test(value));
    const term = (item: string): number => {
      const quoted = QUOTED_LITERAL.exec(item);
      if (quoted) return reading.builder.literal({ value: quoted[1], language: quoted[2], datatype: quoted[3] });
      const isProse = item.length > MAX_NAME_LENGTH && !IRI.test(item);
      if (!holdsEntities || isProse) return reading.builder.literal(type.literal(item));
      const cell = cells.find(item);
      return cell < 0 ? this.getNamedEntity(item) : this.getEntity(cell);
    };
    const getObjects = (cell: number): number[] =>
      holdsEntities && this.isSubject[cell] ? [this.getEntity(cell)] : getItems(cell).map(term);
    return { label: type.label, holdsEntities, getObjects };
  }
}
