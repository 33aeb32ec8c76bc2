// Completes the subclass and broader links, and derives each term's direct parents.
import { createDerivedIri, type DerivedPredicate, OWL, SKOS } from '../../store/index.ts';
import { addToIndex } from './axioms.ts';
import type { Budget } from './budget.ts';
import type { Ontology } from './ontology.ts';

export type Parents = Map<number, Set<number>>;

/** `skos:broader`, with `skos:narrower` inverted. */
export function collectBroaderTerms(ontology: Ontology): Parents {
  const parents: Parents = new Map();
  const inverted = ontology.listPairs(`${SKOS}narrower`).map(([parent, child]) => [child, parent]);
  for (const [child, parent] of [...ontology.listPairs(`${SKOS}broader`), ...inverted]) {
    if (child !== parent && ontology.terms.has(child) && ontology.terms.has(parent)) addToIndex(parents, child, parent);
  }
  return parents;
}

/** Replaces the mutual links of equivalent named classes: each gets the others' parents and children. */
export function mergeEquivalentClasses(ontology: Ontology, budget: Budget, parents: Parents): Parents {
  const links: Parents = new Map();
  for (const [first, second] of ontology.listPairs(`${OWL}equivalentClass`)) {
    if (!ontology.terms.has(first) || !ontology.terms.has(second)) continue;
    addToIndex(links, first, second);
    addToIndex(links, second, first);
  }
  const groups: Parents = new Map();
  for (const term of links.keys()) {
    if (groups.has(term)) continue;
    const group = budget.collectReachable([term], (node) => links.get(node) ?? []);
    for (const member of group) groups.set(member, group);
  }
  const merged: Parents = new Map();
  for (const [child, ownParents] of parents) {
    for (const parent of ownParents) {
      if (groups.get(child)?.has(parent)) continue;
      for (const subclass of groups.get(child) ?? [child]) {
        for (const superclass of groups.get(parent) ?? [parent]) {
          budget.spend(1);
          addToIndex(merged, subclass, superclass);
        }
      }
    }
  }
  return merged;
}

/** The transitive reduction. A term on a cycle keeps its parent only if it has exactly one. */
function findDirectParents(budget: Budget, parents: Parents): Parents {
  const direct: Parents = new Map();
  for (const [child, own] of parents) {
    if (own.size === 1) {
      direct.set(child, own);
      continue;
    }
    const indirect = budget.collectReachable(own, (node) => parents.get(node) ?? []);
    if (!indirect.has(child)) direct.set(child, new Set([...own].filter((parent) => !indirect.has(parent))));
  }
  return direct;
}

export function addLinks(ontology: Ontology, predicateIri: string, links: Parents): void {
  for (const [subject, objects] of links) {
    for (const object of objects) ontology.addInference(subject, predicateIri, object);
  }
}

/** Returns false if the direct parents exceed `budget`. */
export function addHierarchy(
  ontology: Ontology,
  budget: Budget,
  parents: Parents,
  predicateIri: string,
  directKind: DerivedPredicate,
): boolean {
  addLinks(ontology, predicateIri, parents);
  const direct = budget.run(() => findDirectParents(budget, parents));
  if (direct) addLinks(ontology, createDerivedIri(directKind), direct);
  return direct !== undefined;
}
