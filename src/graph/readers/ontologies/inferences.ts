// Adds what an ontology entails as plain triples, so that its questions need only SPARQL 1.1.
import { RDFS, SKOS } from '../../store/index.ts';
import { formatExamples } from '../statistics.ts';
import { collectAxioms } from './axioms.ts';
import { Budget } from './budget.ts';
import { addHierarchy, collectBroaderTerms, mergeEquivalentClasses } from './hierarchy.ts';
import type { Ontology } from './ontology.ts';
import { addRestrictions } from './restrictions.ts';
import { addTermFacts } from './terms.ts';

export function addInferences(ontology: Ontology): void {
  const { graph, builder } = ontology;
  const createBudget = (): Budget => new Budget(graph.tripleCount);
  const omitted: string[] = [];
  addTermFacts(ontology);
  if (!addHierarchy(ontology, createBudget(), collectBroaderTerms(ontology), `${SKOS}broader`, 'directBroader')) {
    omitted.push('direct broader terms');
  }
  const budget = createBudget();
  const classes = budget.run(() => {
    const axioms = collectAxioms(ontology, budget);
    return { axioms, parents: mergeEquivalentClasses(ontology, budget, axioms.superclasses) };
  });
  if (!classes) omitted.push('class expressions');
  else {
    if (!addHierarchy(ontology, createBudget(), classes.parents, `${RDFS}subClassOf`, 'directSuperclass')) {
      omitted.push('direct superclasses');
    }
    for (const iri of addRestrictions(ontology, createBudget(), classes.axioms)) omitted.push(`restrictions on ${iri}`);
  }
  if (omitted.length > 0) {
    builder.notes.push(
      `Inference exceeded its step limit, so these are not asked about: ${formatExamples(omitted, 5)}.`,
    );
  }
}
