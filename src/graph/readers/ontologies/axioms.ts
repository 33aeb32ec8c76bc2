// Flattens OWL class expressions to named superclasses and restrictions.
import { OWL, RDF, RDFS } from '../../store/index.ts';
import type { Budget } from './budget.ts';
import type { Ontology } from './ontology.ts';

/** Stands for a filler that has no name, such as a union. An answer that would include it is incomplete. */
export const ANONYMOUS = -1;

/** Holds of every member of `term`. */
export interface Restriction {
  term: number;
  property: number;
  /** `some` covers `owl:hasValue` with an individual; `value` has a literal. */
  quantifier: 'some' | 'only' | 'value';
  /** For `only`, the operands of a union. Otherwise each filler holds. */
  fillers: number[];
}

export interface Axioms {
  /** Named superclasses, stated or entailed by an equivalence. */
  superclasses: Map<number, Set<number>>;
  restrictions: Restriction[];
}

export function addToIndex<Key>(index: Map<Key, Set<number>>, key: Key, value: number): void {
  index.getOrInsertComputed(key, () => new Set()).add(value);
}

function listOperands(ontology: Ontology, budget: Budget, expression: number, operator: string): number[] {
  const getRest = (cell: number): number[] => ontology.getObjects(cell, `${RDF}rest`);
  const heads = ontology.getObjects(expression, OWL + operator);
  return [...heads, ...budget.collectReachable(heads, getRest)].flatMap((cell) =>
    ontology.getObjects(cell, `${RDF}first`),
  );
}

/** The operands of nested anonymous intersections or unions. Any other expression is its own operand. */
function flattenExpression(ontology: Ontology, budget: Budget, expression: number, operator: string): number[] {
  const getOperands = (node: number): number[] =>
    ontology.isBlank(node) ? listOperands(ontology, budget, node, operator) : [];
  return [expression, ...budget.collectReachable([expression], getOperands)].filter(
    (node) => !ontology.isBlank(node) || ontology.getObjects(node, OWL + operator).length === 0,
  );
}

function parseRestriction(ontology: Ontology, budget: Budget, term: number, node: number): Restriction | undefined {
  const { terms } = ontology.graph;
  const getOperand = (name: string): number | undefined => ontology.getObjects(node, OWL + name)[0];
  const isUsable = (filler: number): boolean => ontology.isNamed(filler) && !ontology.isObsolete(filler);
  const property = getOperand('onProperty');
  if (property === undefined || !isUsable(property)) return undefined;
  const value = getOperand('hasValue');
  if (value !== undefined && terms.isLiteral(value)) return { term, property, quantifier: 'value', fillers: [value] };
  const minimum = getOperand('minQualifiedCardinality') ?? getOperand('qualifiedCardinality');
  const isRequired = minimum !== undefined && Number(terms.value(minimum)) > 0;
  const existential = value ?? getOperand('someValuesFrom') ?? (isRequired ? getOperand('onClass') : undefined);
  if (existential !== undefined) {
    const named = flattenExpression(ontology, budget, existential, 'intersectionOf').filter(isUsable);
    return { term, property, quantifier: 'some', fillers: named.length > 0 ? named : [ANONYMOUS] };
  }
  const universal = getOperand('allValuesFrom');
  if (universal === undefined) return undefined;
  const fillers = flattenExpression(ontology, budget, universal, 'unionOf')
    .flatMap((operand) => {
      const members = ontology.isBlank(operand) ? listOperands(ontology, budget, operand, 'oneOf') : [];
      return members.length > 0 ? members : [operand];
    })
    .map((filler) => (isUsable(filler) ? filler : ANONYMOUS));
  return { term, property, quantifier: 'only', fillers };
}

export function collectAxioms(ontology: Ontology, budget: Budget): Axioms {
  const { terms } = ontology;
  const axioms: Axioms = { superclasses: new Map(), restrictions: [] };
  const addSuperclass = (term: number, superclass: number): void => {
    if (term !== superclass && terms.has(term) && terms.has(superclass)) {
      addToIndex(axioms.superclasses, term, superclass);
    }
  };
  for (const term of terms) {
    const equivalents = [
      ...ontology.getObjects(term, `${OWL}equivalentClass`),
      ...ontology.getSubjects(`${OWL}equivalentClass`, term),
    ].filter((node) => ontology.isBlank(node) || terms.has(node));
    // OWL 1 puts the operator on the named class itself.
    const expressions = [
      ...ontology.getObjects(term, `${RDFS}subClassOf`),
      ...equivalents,
      ...listOperands(ontology, budget, term, 'intersectionOf'),
    ];
    for (const conjunct of expressions.flatMap((node) => flattenExpression(ontology, budget, node, 'intersectionOf'))) {
      addSuperclass(term, conjunct);
      const restriction = ontology.isBlank(conjunct) && parseRestriction(ontology, budget, term, conjunct);
      if (restriction) axioms.restrictions.push(restriction);
    }
    for (const union of [term, ...equivalents.filter((node) => ontology.isBlank(node))]) {
      for (const operand of listOperands(ontology, budget, union, 'unionOf')) addSuperclass(operand, term);
    }
  }
  return axioms;
}
