// Runs saved questions' SPARQL on Oxigraph, which is given only the predicates that the queries name.
import { Store, type Term } from 'oxigraph';
import { InputError } from '../common/index.ts';
import { canonicalizeLiteral, termToNTriples } from '../graph/index.ts';
import { listExpressions } from '../query/index.ts';
import { parseSparql } from '../query/sparql/index.ts';
import type { Predicate, Profile } from '../schema/index.ts';
import type { Value } from './run.ts';

/** Oxigraph takes about 700 bytes a triple, and WebAssembly has 4 GB. */
const MAX_LOADED_TRIPLES = 4_000_000;

export class MemorySolver {
  private readonly store = new Store();
  private readonly loaded = new Set<Predicate>();
  private tripleCount = 0;
  private readonly profile: Profile;

  constructor(profile: Profile) {
    this.profile = profile;
  }

  /** Undefined if it is not a query that binds `?answer`, and no ASK. */
  solve(query: string): Value[] | undefined {
    for (const predicate of this.listPredicates(query)) if (!this.loaded.has(predicate)) this.load(predicate);
    let result: ReturnType<Store['query']>;
    try {
      result = this.store.query(query);
    } catch {
      return undefined;
    }
    if (typeof result === 'boolean') return [{ value: String(result), label: result ? 'Yes' : 'No' }];
    const terms = (result as unknown[]).map((row) => (row instanceof Map ? (row.get('answer') as Term) : undefined));
    return terms.every((term) => term !== undefined) ? terms.map((term) => this.toValue(term)) : undefined;
  }

  private listPredicates(query: string): Predicate[] {
    const { profile } = this;
    const parsed = parseSparql(query);
    // An edited query may use any predicate.
    if (!parsed) return profile.predicates;
    const values = parsed.query.kind === 'aggregate' ? [parsed.query.value] : [];
    return [...listExpressions(parsed.query.input), ...values]
      .map((node) => ('value' in node ? node.value : node))
      .flatMap(
        (node) => ('predicate' in node && profile.getPredicate(profile.graph.terms.findIri(node.predicate))) || [],
      );
  }

  private load(predicate: Predicate): void {
    this.loaded.add(predicate);
    this.tripleCount += predicate.statistics.factCount;
    if (this.tripleCount > MAX_LOADED_TRIPLES) {
      throw new InputError(
        `The questions' predicates have more than ${MAX_LOADED_TRIPLES.toLocaleString('en')} triples. ` +
          'Verify the set against a SPARQL endpoint that holds the graph.',
      );
    }
    const term = (id: number): string => termToNTriples(this.profile.graph.terms, id);
    const { subjects, iri } = predicate.statistics;
    const lines = Array.from(subjects).flatMap((subject) =>
      Array.from(predicate.forward.getTargets(subject), (object) => `${term(subject)} <${iri}> ${term(object)} .\n`),
    );
    this.store.load(lines.join(''), { format: 'application/n-triples' });
  }

  private toValue(term: Term): Value {
    if (term.termType === 'Literal')
      return {
        value: canonicalizeLiteral({ value: term.value, datatype: term.datatype.value, language: term.language }).value,
      };
    return {
      value: term.value,
      label: this.profile.names.getEntity(this.profile.graph.terms.findIri(term.value))?.answer.label,
    };
  }
}
