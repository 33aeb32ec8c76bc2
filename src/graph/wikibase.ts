// Wikibase's RDF model. A direct claim (`wdt:P1`) holds only a timestamp or an amount. Its precision, calendar and unit
// are on a value node: `?subject p:P1 ?statement . ?statement psv:P1 ?valueNode`.
import type { Graph } from './store/index.ts';

export const WIKIBASE = 'http://wikiba.se/ontology#';
/** The properties of a value node that `createValueNodeReader` reads. */
export const VALUE_NODE_PROPERTIES: readonly string[] = [
  'timeValue',
  'timePrecision',
  'timeCalendarModel',
  'quantityAmount',
  'quantityUnit',
].map((name) => WIKIBASE + name);

/** The predicates that correspond to a direct claim: `p:`, `ps:` and `psv:`. */
export interface StatementPredicates {
  claim: string;
  simpleValue: string;
  valueNode: string;
}

export interface ValueNode {
  /** 9 is a year, 10 a month and 11 a day. */
  precision?: number;
  /** Term ids. */
  calendar?: number;
  unit?: number;
}

/** Undefined unless `iri` is a direct claim. */
export function getStatementPredicates(iri: string): StatementPredicates | undefined {
  const [, property] = /\/prop\/direct\/(P\d+)$/.exec(iri) ?? [];
  if (!property) return undefined;
  const prefix = iri.slice(0, iri.lastIndexOf('direct/'));
  return {
    claim: prefix + property,
    simpleValue: `${prefix}statement/${property}`,
    valueNode: `${prefix}statement/value/${property}`,
  };
}

/** Returns a function that lists the value nodes behind one direct claim: none if the graph has no statement nodes. */
export function createValueNodeReader(
  { terms, forward }: Graph,
  predicates: StatementPredicates,
): (subject: number, literal: number) => ValueNode[] {
  const [claim, simpleValue, valueNode, time, precision, calendar, amount, unit] = [
    predicates.claim,
    predicates.simpleValue,
    predicates.valueNode,
    ...VALUE_NODE_PROPERTIES,
  ].map((iri) => terms.findIri(iri));
  const getObject = (node: number, predicate: number): number | undefined => forward.getNeighbors(node, predicate)[0];
  return (subject, literal) =>
    [...forward.getNeighbors(subject, claim)].flatMap((statement) => {
      const node = getObject(statement, valueNode);
      if (node === undefined) return [];
      const value = getObject(statement, simpleValue) ?? getObject(node, time) ?? getObject(node, amount) ?? literal;
      if (value !== literal) return [];
      const precisionTerm = getObject(node, precision);
      return {
        precision: precisionTerm === undefined ? undefined : Number(terms.value(precisionTerm)),
        calendar: getObject(node, calendar),
        unit: getObject(node, unit),
      };
    });
}
