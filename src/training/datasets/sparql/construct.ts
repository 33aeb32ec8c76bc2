// A SELECT becomes a CONSTRUCT whose template is the query's own triples (Kumar et al., section 4.1). Copying them is
// not enough: a template is filled whenever its variables are bound, also from a UNION branch or an OPTIONAL that did
// not match. So each such triple takes its predicate from a variable that only its own group binds.
import { Generator } from '@traqula/generator-sparql-1-1';
import {
  AstFactory,
  type GraphNode,
  type Path,
  type Pattern,
  type PatternGroup,
  type QuerySelect,
  type Term,
  type TermIri,
  type TermVariable,
  type TripleNesting,
} from '@traqula/rules-sparql-1-1';
import { UnconvertibleError } from '../unconvertible.ts';
import { COMPUTED_ANSWER, mapTerms, parseSelect } from './parse.ts';

/** The subject and predicate of the triples that mark answers, and the predicate of one triple for each solution. */
export const ANSWER_MARK = 'urn:querist:answer';
export const MAX_SOLUTIONS = 10_000;
const LABEL_SERVICE = 'http://wikiba.se/ontology#label';

export type PatternTerm = TermIri | TermVariable | Extract<Term, { subType: 'literal' }>;

export interface Construction {
  query: string;
  answer: TermVariable;
  /** The query's triples, of each UNION only the first branch's. */
  facts: [subject: PatternTerm, predicate: PatternTerm, object: PatternTerm][];
  /** Predicates under `*`, `+` or `?`. Taken no times, they construct a loop that is no fact. */
  repeated: Set<string>;
}

const make = new AstFactory();
const generator = new Generator();
const here = make.gen();
const createGroup = (patterns: Pattern[]): PatternGroup => make.patternGroup(patterns, here);
const createTriple = (subject: Term, predicate: TripleNesting['predicate'], object: Term): TripleNesting =>
  make.triple(subject, predicate, object, here);

interface Scope {
  /** Under UNION or OPTIONAL. */
  isConditional: boolean;
  isFirstBranch: boolean;
}

class Rewriter {
  readonly template: TripleNesting[] = [];
  readonly facts: Construction['facts'] = [];
  readonly repeated = new Set<string>();
  #variables = 0;

  /** The same solutions, with every variable that the template needs. */
  rewritePatterns(patterns: Pattern[], scope: Scope): Pattern[] {
    const binds: Pattern[] = [];
    const rewritten = patterns.flatMap((pattern): Pattern[] => {
      switch (pattern.subType) {
        case 'bgp':
          return pattern.triples.flatMap((item) => this.#triples(item, scope, binds));
        case 'group':
        case 'graph':
          return [{ ...pattern, patterns: this.rewritePatterns(pattern.patterns, scope) }];
        case 'optional':
          return [{ ...pattern, patterns: this.rewritePatterns(pattern.patterns, { ...scope, isConditional: true }) }];
        case 'union':
          return [
            this.#union(
              pattern.patterns.map((branch) => branch.patterns),
              scope,
            ),
          ];
        case 'select':
          return this.rewriteSubquery(pattern, scope);
        case 'service':
          if (pattern.name.value === LABEL_SERVICE) return [];
          throw new UnconvertibleError('the query calls another service');
        default:
          return [pattern];
      }
    });
    return [...rewritten, ...binds];
  }

  /** The query picks its rows, and a copy of its pattern finds their facts. One that only computes a value has none. */
  rewriteSubquery(query: QuerySelect, scope: Scope): Pattern[] {
    const shown = query.variables.flatMap((item) => (item.type === 'term' ? [item.value] : []));
    const showsAll = query.variables[0].type === 'wildcard';
    const picker = createGroup([{ ...query, context: [], datasets: make.datasetClauses([], here) }]);
    if (!shown.length && !showsAll) return [picker];
    const suffix = this.#fresh().value;
    const copy = mapTerms(query.where, (term) =>
      term.subType !== 'variable' || showsAll || shown.includes(term.value)
        ? term
        : { ...term, value: term.value + suffix },
    );
    return [picker, createGroup(this.rewritePatterns(copy.patterns, scope))];
  }

  #fresh(): TermVariable {
    return make.termVariable(`querist_${this.#variables++}`, here);
  }

  #union(branches: Pattern[][], { isFirstBranch }: Scope): Pattern {
    const rewritten = branches.map((branch, index) =>
      createGroup(this.rewritePatterns(branch, { isConditional: true, isFirstBranch: isFirstBranch && index === 0 })),
    );
    return make.patternUnion(rewritten, here);
  }

  #triples(item: TripleNesting | GraphNode, scope: Scope, binds: Pattern[]): Pattern[] {
    if (item.type === 'term') return [];
    if (item.type === 'tripleCollection') return item.triples.flatMap((inner) => this.#triples(inner, scope, binds));
    const [subject, object] = [item.subject, item.object].map((node) =>
      node.type === 'term' ? node : node.identifier,
    );
    return [
      ...this.#triples(item.subject, scope, binds),
      ...this.#path(subject as PatternTerm, item.predicate, object as PatternTerm, scope, binds),
      ...this.#triples(item.object, scope, binds),
    ];
  }

  #path(from: PatternTerm, path: Path | TermVariable, to: PatternTerm, scope: Scope, binds: Pattern[]): Pattern[] {
    const alone = (step: Path | TermVariable): Pattern[] => [make.patternBgp([createTriple(from, step, to)], here)];
    const state = (predicate: TermIri | TermVariable): Pattern[] => {
      const stated = scope.isConditional ? this.#fresh() : predicate;
      if (stated !== predicate) binds.push(make.patternBind(predicate, stated as TermVariable, here));
      this.template.push(createTriple(from, stated, to));
      if (scope.isFirstBranch) this.facts.push([from, predicate, to]);
      return alone(path);
    };
    if (path.type === 'term') return state(path);
    if (path.subType === '^') return this.#path(to, path.items[0], from, scope, binds);
    if (path.subType === '|') return [this.#union(path.items.map(alone), scope)];
    if (path.subType === '/') {
      const stops = [from, ...path.items.slice(1).map(() => this.#fresh()), to];
      return path.items.flatMap((step, index) => this.#path(stops[index], step, stops[index + 1], scope, binds));
    }
    const [step] = path.items;
    if (path.subType === '!' || step.type !== 'term')
      throw new UnconvertibleError('the query has a path that is no chain of facts');
    // One edge represents a whole repeated step.
    this.repeated.add(step.value);
    return state(step);
  }
}

function findAnswerVariable({ variables }: QuerySelect, facts: Construction['facts']): TermVariable {
  const matched = facts.flat().filter((term) => term.subType === 'variable');
  const shown = variables[0].type === 'wildcard' ? matched : variables;
  const answer = shown.find((item) => item.type === 'term' && item.value === 'answer') ?? shown[0];
  if (answer?.type === 'term') return answer;
  throw new UnconvertibleError(COMPUTED_ANSWER);
}

/** The answer is `?answer` if the query shows that, and else the first variable that it shows. */
export function toConstruct(select: string): Construction {
  // A blank node in a template would be a new one for each solution.
  const query = mapTerms(parseSelect(select), (term) =>
    term.subType === 'blankNode' ? make.termVariable(`querist_${term.label.replace(/\W/g, '_')}`, here) : term,
  );
  const rewriter = new Rewriter();
  const scope = { isConditional: false, isFirstBranch: true };
  const { group: grouping, having, order, limitOffset } = query.solutionModifiers;
  // The best one solution is the same with or without DISTINCT, so a plain superlative keeps its order and limit.
  const isSuperlative = limitOffset?.limit === 1 && !limitOffset.offset;
  const isPlain = !grouping && !having && query.variables.every(({ type }) => type !== 'pattern');
  const isDirect = isPlain && (!limitOffset || isSuperlative);
  const patterns = isDirect
    ? rewriter.rewritePatterns(query.where.patterns, scope)
    : rewriter.rewriteSubquery(query, scope);

  const answer = findAnswerVariable(query, rewriter.facts);
  const mark = make.termNamed(here, ANSWER_MARK);
  const solution = make.termBlank('solution', here);
  const construct = make.queryConstruct(
    here,
    query.context,
    make.patternBgp([...rewriter.template, createTriple(mark, mark, answer), createTriple(solution, mark, mark)], here),
    createGroup(patterns),
    isDirect && isSuperlative
      ? { order, limitOffset }
      : { limitOffset: make.solutionModifierLimitOffset(MAX_SOLUTIONS + 1, undefined, here) },
    query.datasets,
    isDirect ? query.values : undefined,
  );
  return { query: generator.generate(construct), answer, facts: rewriter.facts, repeated: rewriter.repeated };
}
