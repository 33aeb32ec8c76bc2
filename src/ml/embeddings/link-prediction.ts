import { InputError, type OnProgress } from '../../common/index.ts';
import { buildTransEKernels, type TransEKernels } from './transe-step.ts';
import type { TripleSet } from './triples.ts';
import type { Vectors } from './vectors.ts';
import { computeRowBytes, createWorkspace, getRow, instantiate } from './workspace.ts';

export interface RankingScores {
  /** The mean reciprocal rank. */
  mrr: number;
  hitsAt1: number;
  hitsAt10: number;
  facts: number;
}

/**
 * The filtered ranks of each fact's tail and head: other true answers from any split are excluded. A tie
 * counts half. `vectors` is the result of `trainTransE` for `set`.
 */
export async function evaluateLinkPrediction(
  vectors: Vectors,
  set: TripleSet,
  facts: Int32Array,
  onProgress?: OnProgress,
): Promise<RankingScores> {
  if (!facts.length) throw new InputError('There are no facts to rank.');
  const { keys, width, data } = vectors;
  const rowBytes = computeRowBytes(width);
  const workspace = await createWorkspace(buildTransEKernels(rowBytes), keys.length + 1, width);
  for (const row of keys.keys()) getRow(workspace, row).set(data.subarray(row * width, (row + 1) * width));
  const { distance, combine } = instantiate<TransEKernels>(workspace);
  const query = keys.length * rowBytes;
  const distances = new Float32Array(set.entities);
  const ranks: number[] = [];

  for (const [from, to, sign] of [
    [0, 2, 1],
    [2, 0, -1],
  ]) {
    // Facts with the same query share one pass over the entities.
    const questions = new Map<number, { asked: number[]; right: number[] }>();
    const getKey = (triples: Int32Array, at: number): number => triples[at + from] * keys.length + triples[at + 1];
    for (let at = 0; at < facts.length; at += 3) {
      if (!questions.has(getKey(facts, at))) questions.set(getKey(facts, at), { asked: [], right: [] });
      questions.get(getKey(facts, at))?.asked.push(facts[at + to]);
    }
    for (const triples of new Set([set.train, set.valid, set.test, facts])) {
      for (let at = 0; triples && at < triples.length; at += 3)
        questions.get(getKey(triples, at))?.right.push(triples[at + to]);
    }
    for (const [key, { asked, right }] of questions) {
      combine(query, Math.floor(key / keys.length) * rowBytes, (key % keys.length) * rowBytes, sign);
      for (let entity = 0; entity < distances.length; entity++) distances[entity] = distance(query, entity * rowBytes);
      const targets = asked.map((entity) => distances[entity]);
      for (const entity of right) distances[entity] = Infinity;
      for (const target of targets) ranks.push(computeRank(target, distances));
      onProgress?.('Ranking', ranks.length, (2 * facts.length) / 3);
    }
  }
  const computeMean = (value: (rank: number) => number): number =>
    ranks.reduce((sum, rank) => sum + value(rank), 0) / ranks.length;
  return {
    mrr: computeMean((rank) => 1 / rank),
    hitsAt1: computeMean((rank) => Number(rank <= 1)),
    hitsAt10: computeMean((rank) => Number(rank <= 10)),
    facts: facts.length / 3,
  };
}

function computeRank(target: number, distances: Float32Array): number {
  let rank = 1;
  for (let i = 0; i < distances.length; i++) if (distances[i] <= target) rank += distances[i] < target ? 1 : 0.5;
  return rank;
}
