// What makes a question hard, each cause from 0 to 1. Kumar et al. use the names alone; this adds the query's structure.
import { type Profile, sampleEvenly } from '../../schema/index.ts';
import type { QueryInstance } from '../instances/index.ts';

/** Causes that make the answer hard to look up in the data. */
export interface LookupFeatures {
  /** No fact holds both a name of the question and its answer. */
  indirection: number;
  /** Many facts match the question's most selective clue, and few of them hold the answer. */
  ambiguity: number;
  hops: number;
  /** Counting, comparing or aggregating. */
  operation: number;
}

/** Causes that make the answer hard to know. */
export interface KnowledgeFeatures {
  obscureNames: number;
  obscureIntermediates: number;
  obscureAnswers: number;
  rarePredicate: number;
  unguessable: number;
}

export type Features = LookupFeatures & KnowledgeFeatures;

/** The number of facts that a retriever is assumed to return. */
const RETRIEVED_FACT_COUNT = 3;
const MAX_AVERAGED_ANSWERS = 8;

function readLookupFeatures(instance: QueryInstance): LookupFeatures {
  const { template, query, evaluation, members } = instance;
  const [root] = template.variables;
  const isBinary = query.kind === 'ask' || template.isEitherOr;
  const isComputed = !isBinary && (query.kind !== 'select' || root.measures.length > 0);
  let clueSize = Infinity;
  for (const { node, source, isNegated } of root.joins)
    if (!isNegated && (!source || source.isMediator)) clueSize = Math.min(clueSize, evaluation.sets[node.index].length);
  // The clues share the retrieved facts between them.
  const hitRate = (RETRIEVED_FACT_COUNT * Math.max(1, members.length)) / (clueSize * Math.max(1, root.joins.length));
  return {
    indirection: isComputed || (!isBinary && clueSize === Infinity) ? 1 : 0,
    ambiguity: isBinary ? 0 : 1 - Math.min(1, hitRate),
    hops: Math.sqrt(Math.min(1, (template.hopCount - 1) / 3)),
    operation: isBinary ? 0 : isComputed ? 1 : 0.3,
  };
}

export class FeatureReader {
  private readonly profile: Profile;
  /** The logarithms of a low and a high degree among the graph's entities. */
  private readonly logDegrees: [number, number];
  private readonly maxFactCount: number;

  constructor(profile: Profile) {
    this.profile = profile;
    const { terms } = profile.graph;
    const nodes = profile.directedPredicates
      .flatMap((step) => sampleEvenly(step.sources, 100))
      .filter((node) => !terms.isLiteral(node));
    const logs = Float64Array.from(nodes, (node) => Math.log(profile.getDegree(node))).sort();
    const [low = 0, high = 0] = [0.05, 0.97].map((quantile) => logs[Math.floor(quantile * logs.length)]);
    this.logDegrees = [low, Math.max(high, low + 0.5)];
    this.maxFactCount = profile.directedPredicates.reduce(
      (max, { predicate }) => Math.max(max, predicate.statistics.factCount),
      2,
    );
  }

  read(instance: QueryInstance): Features {
    const { template, query, answers } = instance;
    const { answerStep, variables } = template;
    const names = instance.listMentions().map(({ id }) => id);
    const intermediates: number[] = [];
    let minFactCount = this.maxFactCount;
    for (const variable of variables) {
      if (variable.consumer && !variable.isMediator) intermediates.push(instance.getMembers(variable)[0]);
      for (const { step } of variable.joins) minFactCount = Math.min(minFactCount, step.predicate.statistics.factCount);
      for (const { predicate } of variable.measures)
        minFactCount = Math.min(minFactCount, predicate.statistics.factCount);
    }
    // How often this answer is right among all questions on the predicate.
    const frequency =
      answerStep && query.kind === 'select'
        ? answerStep.reversed.countTargets(answers[0].id) / answerStep.sources.length
        : 0;
    const guessRate = query.kind === 'ask' || template.isEitherOr ? 0.5 : frequency;
    const answerNodes =
      query.kind === 'ask' ? names.slice(0, 1) : answers.slice(0, MAX_AVERAGED_ANSWERS).map(({ id }) => id);
    const { indirection, ambiguity, hops, operation } = readLookupFeatures(instance);
    return {
      indirection,
      ambiguity,
      hops,
      operation,
      obscureNames: names.length ? this.averageObscurity(names) : 0.5,
      obscureIntermediates: this.averageObscurity(intermediates),
      obscureAnswers: this.averageObscurity(answerNodes),
      rarePredicate: 1 - Math.log(minFactCount) / Math.log(this.maxFactCount),
      unguessable: Math.max(0, Math.min(1, -Math.log10(guessRate + 0.001) / 2.5)),
    };
  }

  /** A graph says most about what is best known, so a low degree stands for obscurity. */
  private averageObscurity(nodes: number[]): number {
    const [low, high] = this.logDegrees;
    let sum = 0;
    for (const node of nodes)
      sum += Math.max(0, Math.min(1, (high - Math.log(this.profile.getDegree(node))) / (high - low)));
    return sum / (nodes.length || 1);
  }
}
