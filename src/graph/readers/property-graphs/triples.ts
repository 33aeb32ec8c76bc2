import { createNullTest } from '../../../common/index.ts';
import {
  type CypherNames,
  canonicalizeLiteral,
  type Literal,
  mintIri,
  type PropertyStorage,
  UNNAMED_RELATION,
} from '../../store/index.ts';
import type { Property } from '../minting.ts';
import { findNamingFields, isKeyHeader } from '../naming.ts';
import type { Element, PropertyNode, Reading } from '../reading.ts';
import { formatExamples } from '../statistics.ts';
import { type ColumnType, ColumnTyper, getCellText } from '../values/index.ts';
import { isUpperCase, singularizePhrase, toLabel, toReadableName } from '../words.ts';
import { applyActions } from './actions.ts';
import { describeStorage } from './storage.ts';

interface PropertyType {
  type: ColumnType;
  isList: boolean;
  storage?: PropertyStorage;
  isNull(value: string): boolean;
}

function formatSources(elements: Element[]): string {
  return formatExamples([...new Set(elements.map(({ source }) => source))], 3);
}

/** Each property is typed as one column, over all the nodes and edges that have it. */
function typeProperties(reading: Reading): Map<string, PropertyType> {
  const elements: Element[] = [...reading.nodes, ...reading.edges];
  const byKey = Map.groupBy(
    elements.flatMap(({ properties }) => [...properties]),
    ([key]) => key,
  );
  const typer = new ColumnTyper(reading, {
    label: formatSources(elements),
    values: () => [...byKey.values()].flat().flatMap(([, { cell }]) => cell),
  });
  const areKeysUpperCase = [...byKey.keys()].every(isUpperCase);
  const types = new Map<string, PropertyType>();
  for (const [key, entries] of byKey) {
    const values = entries.flatMap(([, { cell }]) => cell);
    const isNull = createNullTest(values);
    const [declared, conflicting] = new Set(entries.map(([, value]) => value.declared));
    const stated = values.filter((value) => !isNull(value));
    const type = typer.type(toLabel(key, areKeysUpperCase), stated, conflicting ? undefined : declared);
    const toLiteral = (cell: string): Literal | undefined => {
      const literal = isNull(cell) ? undefined : type.literal(cell);
      // Text among typed values would make a conversion fail.
      if (!literal?.datatype) return type.isText ? literal : undefined;
      return canonicalizeLiteral(literal);
    };
    const storage = describeStorage(
      entries.map(([, property]) => property),
      toLiteral,
    );
    reading.report();
    types.set(key, { type, isNull, storage, isList: entries.some(([, { cell }]) => Array.isArray(cell)) });
  }
  return types;
}

function toNoun(label: string): string {
  return singularizePhrase(toLabel(label, isUpperCase(label) && label.length > 4));
}

/** Names the nodes of one kind after their best naming property, or else their key or id. */
function createNodeNamer(nodes: PropertyNode[], types: Map<string, PropertyType>): (node: PropertyNode) => string {
  const getText = (node: PropertyNode, key: string): string => {
    const text = getCellText(node.properties.get(key)?.cell);
    return types.get(key)?.isNull(text) ? '' : text;
  };
  const keys = new Set(nodes.flatMap(({ properties }) => [...properties.keys()]));
  const fields = [...keys].map((key) => ({
    key,
    label: toLabel(key),
    values: nodes.map((node) => getText(node, key)).filter(Boolean),
  }));
  const noun = toNoun(nodes[0].labels[0] ?? '');
  const keyField = fields.find(({ label }) => isKeyHeader(label) && (!label.includes(' ') || label.startsWith(noun)));
  // Every node has an id, so no property is needed to tell nodes apart.
  const naming = findNamingFields(fields, nodes.length, noun, keyField ?? { key: '', label: 'ID', values: [] });
  return (node) => {
    const name = naming.flatMap(({ key }) => getText(node, key) || []).join(' ') || getText(node, 'name');
    if (name) return name;
    if (keyField && getText(node, keyField.key)) return `${noun} ${getText(node, keyField.key)}`.trim();
    return /^[\p{L}_ '-]{2,}$/u.test(node.id) ? toReadableName(node.id) : '';
  };
}

function areCompatible(a: PropertyNode, b: PropertyNode): boolean {
  const differs = ([key, { cell }]: [string, { cell: unknown }]): boolean =>
    b.properties.has(key) && String(b.properties.get(key)?.cell) !== String(cell);
  return a.source === b.source || ![...a.properties].some(differs);
}

class PropertyGraphWriter {
  private readonly names: CypherNames = { labels: {}, relationships: {}, properties: {} };
  private readonly types: Map<string, PropertyType>;
  /** By id. Two exports may use one id for different nodes. */
  private readonly nodes = new Map<string, { node: PropertyNode; term: number }[]>();
  private readonly terms = new Map<string, number>();
  private readonly reading: Reading;

  constructor(reading: Reading) {
    this.reading = reading;
    this.types = typeProperties(reading);
    reading.builder.cypherNames = this.names;
  }

  addNodes(): void {
    const { minter, nodes } = this.reading;
    for (const kind of Map.groupBy(nodes, ({ labels }) => labels.join()).values()) {
      const getName = createNodeNamer(kind, this.types);
      for (const node of kind) {
        this.start(node);
        const term = this.getNodeTerm(node);
        const name = getName(node);
        if (name) minter.addLabel(term, name);
        for (const label of node.labels) minter.addType(term, this.getSchemaTerm('type', label));
        minter.addProperties(term, this.listProperties(node));
      }
    }
  }

  addEdges(): void {
    const { builder, minter, edges, options } = this.reading;
    for (const edge of edges) edge.type ||= options.relation || UNNAMED_RELATION;
    const unnamed = edges.filter(({ type }) => type === UNNAMED_RELATION);
    if (unnamed.length > 0) {
      builder.notes.push(
        `${formatSources(unnamed)}: edges with no relation name: ${unnamed.length}. To name them, pass --relation, or a lexicon entry for "${UNNAMED_RELATION}".`,
      );
    }
    const dangling = edges.filter((edge) => {
      const [from, to] = [edge.from, edge.to].map((id) => {
        const known = this.nodes.get(id);
        return (known?.find(({ node }) => node.source === edge.source) ?? known?.[0])?.term;
      });
      if (from === undefined || to === undefined) return true;
      this.start(edge);
      const predicate = this.getSchemaTerm('relation', edge.type);
      const properties = edge.type === UNNAMED_RELATION ? [] : this.listProperties(edge);
      minter.addEdge(from, predicate, to, properties);
      if (edge.isUndirected) minter.addEdge(to, predicate, from, properties);
      return false;
    });
    if (dangling.length === 0) return;
    builder.notes.push(
      `${formatSources(dangling)}: edges to a node that no file lists, skipped: ${dangling.length}, such as ` +
        `${dangling[0].from} to ${dangling[0].to}. Pass the nodes' file too.`,
    );
  }

  private start({ source, row }: Element): void {
    this.reading.report();
    this.reading.builder.setSource(source, row);
  }

  private getNodeTerm(node: PropertyNode): number {
    const nodesWithId = this.nodes.get(node.id) ?? [];
    this.nodes.set(node.id, nodesWithId);
    if (node.concatenatedId) this.nodes.getOrInsert(node.concatenatedId, nodesWithId);
    const same = nodesWithId.find((other) => areCompatible(other.node, node));
    const suffix = nodesWithId.length > 0 ? [String(nodesWithId.length + 1)] : [];
    const term = same?.term ?? this.reading.builder.iri(mintIri('node', node.id, ...suffix));
    if (same?.node.source !== node.source) nodesWithId.push({ node, term });
    return term;
  }

  /** The IRI keeps the source's own name, so that it maps back to just one. */
  private getSchemaTerm(kind: 'type' | 'relation' | 'property', name: string): number {
    const known = this.terms.get(`${kind} ${name}`);
    if (known !== undefined) return known;
    const { builder, minter } = this.reading;
    const property = this.types.get(name) as PropertyType;
    const labels = {
      type: () => toNoun(name),
      relation: () => toLabel(name, isUpperCase(name)),
      property: () => property.type.label,
    };
    const term = minter.mintTerm(kind, labels[kind](), name);
    const iri = builder.terms.getText(term);
    if (kind === 'property')
      this.names.properties[iri] = { key: name, isList: property.isList, storage: property.storage };
    else this.names[kind === 'type' ? 'labels' : 'relationships'][iri] = name;
    this.terms.set(`${kind} ${name}`, term);
    return term;
  }

  private listProperties({ properties }: Element): Property[] {
    return [...properties].flatMap(([key, { cell }]) => {
      const { type, isNull } = this.types.get(key) as PropertyType;
      const values = [cell].flat().filter((value) => !isNull(value));
      return values.map(
        (value): Property => [this.getSchemaTerm('property', key), this.reading.builder.literal(type.literal(value))],
      );
    });
  }
}

export function addPropertyGraph(reading: Reading): void {
  applyActions(reading);
  const writer = new PropertyGraphWriter(reading);
  writer.addNodes();
  writer.addEdges();
}
