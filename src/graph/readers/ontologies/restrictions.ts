// States OWL restrictions as triples between named classes, inherited ones included.
import { memoize } from '../../../common/index.ts';
import { createDerivedIri, type DerivedPredicate, OWL, RDFS } from '../../store/index.ts';
import { ANONYMOUS, type Axioms, addToIndex, type Restriction } from './axioms.ts';
import type { Budget } from './budget.ts';
import { addLinks, type Parents } from './hierarchy.ts';
import type { Ontology } from './ontology.ts';

/** For each class, its fillers. */
type Fillers = Map<number, Set<number>>;

class RestrictionReasoner {
  private readonly budget: Budget;
  private readonly parents: Parents;
  private readonly children: Parents = new Map();
  private readonly getAncestors = memoize((term: number) =>
    this.budget.collectReachable([term], (node) => this.parents.get(node) ?? []),
  );

  constructor(budget: Budget, parents: Parents) {
    this.budget = budget;
    this.parents = parents;
    for (const [child, own] of parents) for (const parent of own) addToIndex(this.children, parent, child);
  }

  /** For each class, the restrictions that it states or inherits. */
  inherit(restrictions: Restriction[]): Map<number, Restriction[]> {
    const inherited = new Map<number, Restriction[]>();
    for (const restriction of restrictions) {
      const descendants = this.budget.collectReachable([restriction.term], (node) => this.children.get(node) ?? []);
      for (const term of descendants.add(restriction.term)) {
        this.budget.spend(restriction.fillers.length);
        inherited.getOrInsertComputed(term, () => []).push(restriction);
      }
    }
    return inherited;
  }

  /**
   * `specific` has the fillers that no other filler of the class implies, and answers "What does X have?".
   * `implied` has every stated filler that the class implies, and answers "What has Y?".
   */
  inferExistentials(restrictions: Restriction[], isTransitive: boolean): { specific: Fillers; implied: Fillers } {
    const fillersByTerm = this.collectFillers(restrictions);
    const statedFillers = new Set(restrictions.flatMap(({ fillers }) => fillers));
    const getConsequences = memoize((filler: number) =>
      this.budget.collectReachable([filler], (node) => [
        ...(this.parents.get(node) ?? []),
        ...((isTransitive && fillersByTerm.get(node)) || []),
      ]),
    );
    const [specific, implied]: Fillers[] = [new Map(), new Map()];
    for (const [term, fillers] of fillersByTerm) {
      const consequences = new Set<number>();
      for (const filler of fillers) {
        this.budget.spend(getConsequences(filler).size);
        for (const consequence of getConsequences(filler)) consequences.add(consequence);
      }
      const isAnswer = (filler: number): boolean => filler !== ANONYMOUS && statedFillers.has(filler);
      implied.set(term, new Set([...fillers, ...consequences].filter(isAnswer)));
      const isCyclic = [...fillers].some((filler) => filler === term || getConsequences(filler).has(filler));
      if (fillers.has(ANONYMOUS) || isCyclic) continue;
      specific.set(term, new Set([...fillers].filter((filler) => !consequences.has(filler))));
    }
    return { specific, implied };
  }

  /** The permitted fillers, where one of a class's universal restrictions implies all its others. */
  inferUniversals(restrictions: Restriction[]): Fillers {
    const permitted: Fillers = new Map();
    const isWithin = (narrow: number[], wide: number[]): boolean => {
      this.budget.spend(narrow.length * wide.length);
      return narrow.every((filler) => wide.some((other) => other === filler || this.getAncestors(filler).has(other)));
    };
    for (const [term, own] of this.inherit(restrictions)) {
      if (own.some(({ fillers }) => fillers.includes(ANONYMOUS))) continue;
      const narrowest = own.find((first) =>
        own.every((other) => other === first || isWithin(first.fillers, other.fillers)),
      );
      if (narrowest) permitted.set(term, new Set(narrowest.fillers));
    }
    return permitted;
  }

  collectFillers(restrictions: Restriction[]): Fillers {
    const entries = this.inherit(restrictions).entries();
    return new Map(entries.map(([term, own]) => [term, new Set(own.flatMap(({ fillers }) => fillers))]));
  }
}

/** A class that only inherits has the same fillers as its superclass, so only one in `stated` is asked about. */
function selectStating(fillers: Fillers, stated: Restriction[]): Fillers {
  return new Map(stated.map(({ term }) => [term, fillers.get(term) ?? new Set()]));
}

/** A property is inferred completely or not at all. Returns the IRIs of the properties that exceed `budget`. */
export function addRestrictions(ontology: Ontology, budget: Budget, { superclasses, restrictions }: Axioms): string[] {
  const reasoner = new RestrictionReasoner(budget, superclasses);
  const byProperty = Map.groupBy(restrictions, ({ property }) => property);
  const omittedIris: string[] = [];
  // The least used come first, so that one expensive property does not spend the others' budget.
  for (const [property, own] of [...byProperty].sort(([, a], [, b]) => a.length - b.length)) {
    const iri = ontology.graph.terms.value(property);
    if (ontology.hasType(property, `${OWL}AnnotationProperty`)) continue;
    const inferred = budget.run((): [DerivedPredicate, Fillers][] => {
      const subproperties = budget.collectReachable([property], (node) =>
        ontology.getSubjects(`${RDFS}subPropertyOf`, node),
      );
      const applicable = [...subproperties.add(property)].flatMap((node) => byProperty.get(node) ?? []);
      budget.spend(applicable.length);
      const only = own.filter(({ quantifier }) => quantifier === 'only');
      const { some = [], value = [] } = Object.groupBy(applicable, ({ quantifier }) => quantifier);
      const { specific, implied } = reasoner.inferExistentials(
        some,
        ontology.hasType(property, `${OWL}TransitiveProperty`),
      );
      return [
        [
          'some',
          selectStating(
            specific,
            own.filter(({ quantifier }) => quantifier === 'some'),
          ),
        ],
        ['impliedSome', implied],
        ['value', selectStating(reasoner.collectFillers(value), value)],
        ['only', selectStating(reasoner.inferUniversals(only), only)],
      ];
    });
    if (!inferred) omittedIris.push(iri);
    for (const [kind, fillers] of inferred ?? []) addLinks(ontology, createDerivedIri(kind, iri), fillers);
  }
  return omittedIris;
}
