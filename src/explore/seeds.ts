import { hashText, mix, parseOptions, Random, type Template } from '../common/index.ts';
import type { QueryInstance } from '../generate/index.ts';
import { englishPack } from '../language/index.ts';
import { type DirectedPredicate, type Predicate, type Profile, sampleEvenly } from '../schema/index.ts';
import { instantiateJoin } from './answers/join.ts';
import { type SeedOptions, seedOptionsSchema } from './options.ts';
import { getQuestionKey, normalizeQuestion } from './question-text.ts';
import { MAX_QUESTION_LENGTH } from './record.ts';

/** How many nodes of a predicate are looked at, unless more seeds than this are wanted. */
const MIN_SAMPLE_SIZE = 20_000;

export interface Seed {
  question: string;
  /** Where the seed asks for one end of a fact, the pattern that answers it. */
  instance?: QueryInstance;
}

/** The step's starts, in a random order that favours the well connected: people search for what is well known. */
function sortSourcesByPopularity(
  profile: Profile,
  { sources: starts }: DirectedPredicate,
  random: Random,
  requestedCount: number,
): number[] {
  return sampleEvenly(starts, Math.max(MIN_SAMPLE_SIZE, requestedCount))
    .map((node) => ({ node, merit: profile.getDegree(node) * random.next() }))
    .sort((a, b) => b.merit - a.merit)
    .map(({ node }) => node);
}

function* generateTemplateSeeds(
  profile: Profile,
  step: DirectedPredicate,
  { text, asks }: Template,
  nodes: number[],
): Generator<Seed> {
  const [own, other] = step.isForward ? ['#X#', '#Y#'] : ['#Y#', '#X#'];
  for (const node of nodes) {
    const mention = profile.names.getTarget(step.reversed, node);
    if (!mention) continue;
    const fill = (far: string): string =>
      text.replace(/#[XY]#/g, (mark) => (mark === own ? mention.answer.label : far));
    if (!text.includes(other)) {
      yield {
        question: fill(''),
        instance: asks && mention.isUnique ? instantiateJoin(profile, mention, step) : undefined,
      };
      continue;
    }
    for (const target of step.getTargets(node)) {
      const far = profile.names.getTarget(step, target);
      if (far) yield { question: fill(far.answer.label) };
    }
  }
}

function* generateGrammarSeeds(
  profile: Profile,
  step: DirectedPredicate,
  nodes: number[],
  random: Random,
): Generator<Seed> {
  for (const node of nodes) {
    const mention = profile.names.getEntity(node);
    const instance = mention?.isUnique ? instantiateJoin(profile, mention, step) : undefined;
    const question =
      instance &&
      englishPack.writeQuestion(
        { ...instance, query: instance.query, hasNouns: false },
        { random, complete: true, writer: 'grammar' },
      ).text;
    if (question) yield { question, instance };
  }
}

function createSeedStreams(
  profile: Profile,
  predicate: Predicate,
  seed: number,
  requestedCount: number,
): Generator<Seed>[] {
  const { forward, backward, phrasing, statistics } = predicate;
  const random = new Random(mix(seed, hashText(statistics.iri)));
  const listSources = (step: DirectedPredicate): number[] =>
    sortSourcesByPopularity(profile, step, random, requestedCount);
  if (phrasing.templates.length > 0) {
    return phrasing.templates.map((template) => {
      const step = template.text.includes('#X#') ? forward : backward;
      return generateTemplateSeeds(profile, step, template, listSources(step));
    });
  }
  if (phrasing.values === 'boolean') return [];
  return (phrasing.values === 'entity' ? [forward, backward] : [forward])
    .filter((step) => !step.reachesMediators)
    .map((step) => generateGrammarSeeds(profile, step, listSources(step), random));
}

/**
 * Each predicate's templates applied to its facts, or the grammar's questions where it has none, in
 * round-robin order.
 */
export function generateSeeds(profile: Profile, options: SeedOptions = {}): Seed[] {
  const { maxSeeds, seed } = parseOptions(seedOptionsSchema, options);
  const queue = profile.predicates
    .filter(({ skipReason: skipped }) => !skipped)
    .sort((a, b) => b.statistics.factCount - a.statistics.factCount)
    .flatMap((predicate) => createSeedStreams(profile, predicate, seed, maxSeeds));
  const seeds = new Map<string, Seed>();
  for (let index = 0; index < queue.length && seeds.size < maxSeeds; index++) {
    const { done, value } = queue[index].next();
    if (done) continue;
    queue.push(queue[index]);
    if (value.question.length > MAX_QUESTION_LENGTH) continue;
    const question = normalizeQuestion(value.question);
    const key = getQuestionKey(question);
    const known = seeds.get(key);
    // Two patterns with one wording: neither is the answer.
    if (known) known.instance = undefined;
    else seeds.set(key, { ...value, question });
  }
  return [...seeds.values()];
}
