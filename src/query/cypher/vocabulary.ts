// A property graph's own names for what Querist holds as RDF.
import { intersectSets, memoize } from '../../common/index.ts';
import { type CypherNames, type Graph, RDF, XSD } from '../../graph/index.ts';
import type { LiteralParts } from '../terms.ts';
import { requireValue, UnsupportedQueryError } from '../unsupported.ts';
import { formatCleanedValue, formatStoredValue, listStoredValues } from './storage.ts';

const RESERVED_WORD =
  /^(all|and|any|as|asc|ascending|by|call|case|cast|column|contains|create|default|delete|desc|descending|detach|distinct|else|end|ends|exists|false|from|group|in|install|is|limit|macro|match|merge|none|not|null|on|only|optional|or|order|primary|profile|remove|return|set|single|skip|starts|table|then|true|union|unwind|when|where|with|xor)$/i;
const UNQUOTED_TYPES = new Set(['integer', 'decimal', 'double', 'float', 'boolean', 'gYear'].map((name) => XSD + name));
const KEY_TYPES = new Set([`${XSD}string`, `${XSD}integer`]);
const CONSTRUCTORS = new Map([
  [`${XSD}date`, 'date'],
  [`${XSD}dateTime`, 'datetime'],
]);

export const quoteIdentifier: (name: string) => string = memoize((name: string): string => {
  // Neo4j reads \u0060 as a backtick, even between backticks.
  if (name.includes('\\')) throw new UnsupportedQueryError();
  return /^[A-Za-z_]\w*$/.test(name) && !RESERVED_WORD.test(name) ? name : `\`${name.replaceAll('`', '``')}\``;
});

export function formatLiteral({ value, datatype }: Omit<LiteralParts, 'language'>): string {
  if (UNQUOTED_TYPES.has(datatype) && /^(-?[\d.]+|true|false)$/.test(value)) return value;
  return convertForComparison(formatStoredValue(value), datatype);
}

/** An export does not show whether a date was stored as text, so both sides of a comparison are converted. */
export function convertForComparison(expression: string, datatype: string): string {
  const name = CONSTRUCTORS.get(datatype);
  return name ? `${name}(${expression})` : expression;
}

interface KeyProperty {
  /** The predicate's IRI. */
  predicate: string;
  value: number;
  /** The value as the database stores it. */
  literal: string;
  /** The nodes that have this value, sorted. */
  holders: Uint32Array;
}

/** What the schema knows that Cypher needs. */
export interface CypherContext {
  graph: Graph;
  getLabel(node: number): string | undefined;
  /** The database holds each of its edges in either direction. */
  isUndirected(predicate: string): boolean;
}

export class CypherVocabulary {
  readonly context: CypherContext;
  readonly names: CypherNames;
  private readonly typePredicate: number;

  constructor(context: CypherContext, names: CypherNames) {
    this.context = context;
    this.names = names;
    this.typePredicate = context.graph.terms.findIri(`${RDF}type`);
  }

  formatLabel(type: number): string {
    return `:${quoteIdentifier(requireValue(this.names.labels[this.getIri(type)]))}`;
  }

  /** A label that all the nodes have, or the empty string. */
  formatSharedLabel(nodes: Uint32Array): string {
    const { forward } = this.context.graph;
    const types = nodes.length ? this.listTypes(nodes[0]) : [];
    const shared = types.find((type) => nodes.every((node) => forward.has(node, this.typePredicate, type)));
    return shared === undefined ? '' : this.formatLabel(shared);
  }

  /** A label and properties that only this node has. Its name is tried first. */
  readonly getIdentity = memoize((node: number): { label: string; properties: [key: string, literal: string][] } => {
    const name = this.context.getLabel(node) ?? '';
    const { terms, backward } = this.context.graph;
    const [type] = this.listTypes(node);
    const properties = this.listKeyProperties(node);
    const nameParts = properties.filter(({ value }) => ` ${name} `.includes(` ${terms.value(value)} `));
    const isUnique = (key: KeyProperty[]): boolean => {
      const sets = key.map(({ holders }) => holders);
      if (type !== undefined) sets.push(backward.getNeighbors(type, this.typePredicate));
      return key.length > 0 && sets.reduce(intersectSets).length === 1;
    };
    const wholeName = nameParts.filter(({ value }) => terms.value(value) === name).slice(0, 1);
    const chosen = [wholeName, nameParts, ...properties.map((property) => [property]), properties].find(isUnique);
    return {
      label: type === undefined ? '' : this.formatLabel(type),
      properties: requireValue(chosen).map(({ predicate, literal }) => [
        quoteIdentifier(this.names.properties[predicate].key),
        literal,
      ]),
    };
  });

  /** A node pattern's content that matches only this node, such as `:Person {name: 'Ada'}`. */
  formatIdentity(node: number): string {
    const { label, properties } = this.getIdentity(node);
    return `${label} {${properties.map(([key, literal]) => `${key}: ${literal}`).join(', ')}}`;
  }

  /** A property of `owner` as the database stores it. */
  formatStoredProperty(owner: string, predicate: string): string {
    const { key, storage } = requireValue(this.names.properties[predicate]);
    if (storage?.isOpaque) throw new UnsupportedQueryError();
    return [owner, ...(storage?.path ?? [key]).map((name) => quoteIdentifier(name))].join('.');
  }

  /** Converts one stored value of `predicate`, or one item of a list, to the value that the graph has. */
  formatCleanedValue(expression: string, predicate: string): string {
    return requireValue(formatCleanedValue(expression, this.names.properties[predicate].storage));
  }

  /** A condition that a property has a string among its values, in any of the database's spellings. */
  formatStringTest(owner: string, predicate: string, value: string): string {
    const property = this.formatStoredProperty(owner, predicate);
    const { isList, storage } = this.names.properties[predicate];
    const tests = (listStoredValues(storage, value) ?? [value])
      .map(formatStoredValue)
      .map((literal) => (isList ? `${literal} IN ${property}` : `${property} = ${literal}`));
    return tests.length > 1 ? `(${tests.join(' OR ')})` : tests[0];
  }

  /** The name of `variable`, if one property holds the name of each of `nodes`; otherwise the variable itself. */
  formatName(variable: string, nodes: Uint32Array): string {
    const keys = nodes.length ? this.listNamePredicates(nodes[0]) : [];
    const shared = keys.find((key) => nodes.every((node) => this.listNamePredicates(node).includes(key)));
    if (shared === undefined) return variable;
    const property = this.formatStoredProperty(variable, shared);
    const { storage } = this.names.properties[shared];
    // A name is text, and only the spellings of these nodes' names need cleaning.
    const irregular = storage?.irregular?.filter(({ value }) =>
      nodes.some((node) => this.context.getLabel(node) === value),
    );
    return formatCleanedValue(property, { irregular }) ?? variable;
  }

  private readonly listNamePredicates = memoize((node: number): string[] =>
    this.listKeyProperties(node)
      .filter(({ value }) => this.context.graph.terms.value(value) === this.context.getLabel(node))
      .map(({ predicate }) => predicate),
  );

  private readonly listTypes = memoize((node: number): number[] =>
    [...this.context.graph.forward.getNeighbors(node, this.typePredicate)].filter(
      (type) => this.getIri(type) in this.names.labels,
    ),
  );

  private readonly getIri = memoize((id: number): string => this.context.graph.terms.value(id));

  /** Undefined unless a node pattern can match the value: it is no list or component, and has one stored spelling. */
  private formatKeyValue({ isList, storage }: CypherNames['properties'][string], literal: number): string | undefined {
    const { terms } = this.context.graph;
    const value = terms.value(literal);
    const spellings = listStoredValues(storage, value) ?? (storage?.textDatatype ? [value] : undefined);
    if (isList || storage?.isOpaque || storage?.path || (spellings && spellings.length > 1)) return undefined;
    return spellings ? formatStoredValue(spellings[0]) : formatLiteral({ value, datatype: terms.datatype(literal) });
  }

  /** The properties that hold one string or integer, which can be matched exactly. */
  private listKeyProperties(node: number): KeyProperty[] {
    const { forward, backward, terms } = this.context.graph;
    const found: KeyProperty[] = [];
    for (let edge = forward.offsets[node]; edge < forward.offsets[node + 1];) {
      const [predicate, value] = [forward.predicates[edge], forward.targets[edge]];
      const property = this.names.properties[this.getIri(predicate)];
      const literal = property && KEY_TYPES.has(terms.datatype(value)) && this.formatKeyValue(property, value);
      if (literal)
        found.push({
          predicate: this.getIri(predicate),
          value,
          literal,
          holders: backward.getNeighbors(value, predicate),
        });
      edge += forward.count(node, predicate);
    }
    return found;
  }
}
