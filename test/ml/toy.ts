import { type Example, Random, type Subgraph } from '../../src/common/index.ts';
import type { Settings } from '../../src/ml/model/index.ts';

/** `?name` is an answer, and `_name` has no name. */
export function createSubgraph(...facts: [string, string, string][]): Subgraph {
  const ids = [...new Set(facts.flatMap(([subject, , object]) => [subject, object]))];
  return {
    nodes: ids.map((id) => ({ id, name: id[0] === '_' ? undefined : id.replace('?', ''), isAnswer: id[0] === '?' })),
    edges: facts.map(([s, predicate, o]) => ({ subject: ids.indexOf(s), predicate, object: ids.indexOf(o) })),
  };
}

export const TINY: Partial<Settings> = {
  width: 32,
  heads: 2,
  feedForward: 64,
  encoderLayers: 1,
  decoderLayers: 1,
  batchSize: 16,
};

/** The wording depends on the predicate, on which end is the answer, and on the level. No name comes twice. */
export function createToyExamples(count: number, seed: number, predicates = ['capital', 'author', 'owner']): Example[] {
  const random = new Random(seed);
  const word = () => `N${random.below(1e9).toString(36)}`;
  return Array.from({ length: count }, (_, index) => {
    const [known, answer, predicate] = [`${word()} ${word()}`, `?${word()}`, random.pick(predicates)];
    const [forward, level] = [random.chance(0.5), random.pick(['easy', 'hard'])];
    const opening = level === 'easy' ? 'What is' : 'Name';
    return {
      id: `${seed}-${index}`,
      level,
      subgraph: createSubgraph(forward ? [known, predicate, answer] : [answer, predicate, known]),
      question: forward
        ? `${opening} the ${predicate} of ${known}?`
        : `${opening} that whose ${predicate} is ${known}?`,
    };
  });
}
