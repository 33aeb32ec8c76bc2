import type { Random } from '../../common/index.ts';
import { toStoredKey } from './vectors.ts';

export type Fact = readonly [subject: string, predicate: string, object: string];

/** Facts as numbers. Each list of triples is [facts, 3], and holds indices into `keys`: head, relation, tail. */
export interface TripleSet {
  /** The entities, then the relations. A term that is both has one key, among the entities. */
  keys: string[];
  entities: number;
  train: Int32Array;
  valid?: Int32Array;
  test?: Int32Array;
}

/** More than a Map can hold, and few enough that a pair of entities fits one number exactly. */
const ENTITY_LIMIT = 2 ** 26;

/** Indexes and deduplicates `facts`, and puts them all in `train`. */
export function indexFacts(facts: Iterable<Fact>): TripleSet {
  const [entities, relations] = [new Map<string, number>(), new Map<string, number>()];
  const getTermId = (terms: Map<string, number>, term: string): number => {
    const key = toStoredKey(term);
    return terms.get(key) ?? terms.set(key, terms.size).size - 1;
  };
  const seen: Set<number>[] = [];
  const triples: number[] = [];
  for (const [subject, predicate, object] of facts) {
    const [head, relation, tail] = [
      getTermId(entities, subject),
      getTermId(relations, predicate),
      getTermId(entities, object),
    ];
    seen[relation] ??= new Set();
    const pair = head * ENTITY_LIMIT + tail;
    if (seen[relation].has(pair)) continue;
    seen[relation].add(pair);
    triples.push(head, relation, tail);
  }
  const count = entities.size;
  const rows = [...relations.keys()].map((key) => getTermId(entities, key));
  const train = Int32Array.from(triples, (value, at) => (at % 3 === 1 ? rows[value] : value));
  return { keys: [...entities.keys()], entities: count, train };
}

export function shuffleTriples(
  triples: Int32Array,
  random: Random,
  into: Int32Array = new Int32Array(triples.length),
): Int32Array {
  const order = random.shuffle(Int32Array.from({ length: triples.length / 3 }, (_, index) => index));
  for (let at = 0; at < into.length; at++) into[at] = triples[3 * order[Math.floor(at / 3)] + (at % 3)];
  return into;
}

/** Moves a share of the training facts to `valid`. */
export function holdOutValidation(set: TripleSet, share: number, random: Random): TripleSet {
  const triples = shuffleTriples(set.train, random);
  const cut = 3 * Math.ceil((share * triples.length) / 3);
  return { ...set, valid: triples.subarray(0, cut), train: triples.subarray(cut) };
}
