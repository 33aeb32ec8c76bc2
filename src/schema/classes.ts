import { createDerivedIri, type DerivedClass, type Graph, RDF } from '../graph/index.ts';

/** Returns a test for `?node rdf:type <classIri>`. */
export function createMembershipTest({ terms, forward }: Graph, classIri: string): (node: number) => boolean {
  const [type, classId] = [terms.findIri(`${RDF}type`), terms.findIri(classIri)];
  return (node) => classId >= 0 && forward.has(node, type, classId);
}

export function createDerivedClassTest(graph: Graph, derivedClass: DerivedClass): (node: number) => boolean {
  return createMembershipTest(graph, createDerivedIri(derivedClass));
}
