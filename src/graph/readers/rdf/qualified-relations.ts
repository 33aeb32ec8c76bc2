// A qualified relation links two entities through an unnamed node that states a role: `dcat:hadRole ex:partOf`.
// Each gets the direct triple that it stands for, and its node becomes an `rdf:Statement` about that triple.
import { getLocalName } from '../../../common/english/index.ts';
import { memoize } from '../../../common/index.ts';
import { type Graph, IRI_TAG, RDF, RDFS } from '../../store/index.ts';
import type { Reading } from '../reading.ts';
import { toLabel } from '../words.ts';

export const ROLE_PREDICATES: readonly string[] = [
  'http://www.w3.org/ns/dcat#hadRole',
  'http://www.w3.org/ns/prov#hadRole',
  'http://www.w3.org/ns/org#role',
  'http://schema.org/roleName',
  'https://schema.org/roleName',
];

/** With more distinct roles they are names, such as characters in films, and not relations. */
const MAX_ROLES = 200;
const ROLE_LABEL = /^\p{L}{2}[\p{L} ]{1,40}$/u;
const NAME_PREDICATE = /^(?:label|prefLabel|name|title)$/;

interface QualifiedRelation {
  node: number;
  subject: number;
  role: string;
  object: number;
}

function listEdges(
  { offsets, predicates, targets }: Graph['forward'],
  node: number,
): [predicate: number, target: number][] {
  return Array.from(predicates.subarray(offsets[node], offsets[node + 1]), (predicate, index) => [
    predicate,
    targets[offsets[node] + index],
  ]);
}

function findRoleLabel({ terms, forward }: Graph, role: number): string {
  if (terms.isLiteral(role)) return toLabel(terms.value(role));
  const name = listEdges(forward, role).find(
    ([predicate, value]) =>
      NAME_PREDICATE.test(getLocalName(terms.value(predicate))) && /^(?:en\b|$)/.test(terms.language(value)),
  );
  return toLabel(name ? terms.value(name[1]) : getLocalName(terms.value(role)));
}

/** Returns undefined if some node with a role does not have exactly one other end, as the direct triples would be incomplete. */
function findRelations(graph: Graph, rolePredicate: number): QualifiedRelation[] | undefined {
  const { terms, forward, backward } = graph;
  const relations: QualifiedRelation[] = [];
  const getRoleLabel = memoize((role: number) => findRoleLabel(graph, role));
  for (let node = 0; node < terms.size; node++) {
    if (forward.count(node, rolePredicate) === 0) continue;
    const subjects = listEdges(backward, node).map(([, subject]) => subject);
    const ends = listEdges(forward, node).filter(([predicate, target]) => {
      const isVocabulary = terms.value(predicate).startsWith(RDF) || terms.value(predicate).startsWith(RDFS);
      return predicate !== rolePredicate && !isVocabulary && !terms.isLiteral(target) && target !== subjects[0];
    });
    if (subjects.length !== 1 || ends.length !== 1) return undefined;
    for (const role of forward.getNeighbors(node, rolePredicate))
      relations.push({ node, subject: subjects[0], role: getRoleLabel(role), object: ends[0][1] });
  }
  const roles = [...new Set(relations.map(({ role }) => role))];
  return roles.length <= MAX_ROLES && roles.every((role) => ROLE_LABEL.test(role)) ? relations : undefined;
}

export function addQualifiedRelations({ builder, minter }: Reading): void {
  const rolePredicates = ROLE_PREDICATES.map((iri) => builder.terms.find(iri, IRI_TAG)).filter((id) => id >= 0);
  if (rolePredicates.length === 0) return;
  const graph = builder.build();
  for (const rolePredicate of rolePredicates) {
    for (const { node, subject, role, object } of findRelations(graph, rolePredicate) ?? []) {
      builder.setSource(graph.getSource(node, rolePredicate, graph.forward.getNeighbors(node, rolePredicate)[0]));
      minter.addStatement(node, subject, minter.mintTerm('relation', role, `role ${role.toLowerCase()}`), object);
    }
  }
}
