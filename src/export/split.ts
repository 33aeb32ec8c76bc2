import { createHash } from 'node:crypto';
import { InputError, type Question, Random } from '../common/index.ts';
import type { Questions } from './export.ts';
import { matchEnding } from './registry.ts';

export const SPLITS = ['train', 'dev', 'test'] as const;
export type Split = (typeof SPLITS)[number];

/** Each question has three keys, and a Map holds 16.7 million. */
const MAX_SPLIT_QUESTIONS = 5_000_000;

export interface SplitOptions {
  /** For train, dev and test, in any unit. Default 80, 10 and 10. */
  shares?: number[];
  /** What two splits may not share. `predicates` also keeps together all questions that combine the same predicates. */
  by?: 'pattern' | 'predicates';
  seed?: number;
}

/** Questions that agree in any of these stay together. The same facts asked from the other end would leak too. */
function listGroupKeys({ id, variantOf, question, facts }: Question, by: SplitOptions['by']): string[] {
  const keys = [`id ${id}`, `text ${question}`, ...(variantOf ? [`id ${variantOf}`] : [])];
  const parts = facts.map((fact) => (by === 'predicates' ? fact[1] : JSON.stringify(fact)));
  if (parts.length) keys.push(`facts ${[...new Set(parts)].sort().join('\n')}`);
  return keys.map((key) => createHash('sha1').update(key).digest('base64'));
}

/** Indices of questions, grouped by union-find over their keys. */
async function groupQuestions(questions: Questions, by: SplitOptions['by']): Promise<number[][]> {
  const parents: number[] = [];
  const findRoot = (start: number): number => {
    let node = start;
    while (parents[node] !== node) {
      parents[node] = parents[parents[node]];
      node = parents[node];
    }
    return node;
  };
  const firstIndexByKey = new Map<string, number>();
  for await (const question of questions) {
    const position = parents.push(parents.length) - 1;
    if (position === MAX_SPLIT_QUESTIONS) throw new InputError('At most 5,000,000 questions can be split.');
    for (const key of listGroupKeys(question, by)) {
      const earlier = firstIndexByKey.get(key);
      if (earlier === undefined) firstIndexByKey.set(key, position);
      else parents[findRoot(position)] = findRoot(earlier);
    }
  }
  const groups: number[][] = parents.map(() => []);
  for (const position of parents.keys()) groups[findRoot(position)].push(position);
  return groups.filter((group) => group.length > 0);
}

/** The split of each question, by its position. Splits share no pattern, and come as near their shares as that allows. */
export async function planSplits(questions: Questions, options: SplitOptions = {}): Promise<Split[]> {
  const { shares = [80, 10, 10], by = 'pattern', seed = 1 } = options;
  const shareTotal = shares.reduce((sum, share) => sum + share, 0);
  if (shares.length !== SPLITS.length || !shares.every((share) => share >= 0) || !(shareTotal > 0)) {
    throw new InputError('A split needs three shares, for train, dev and test, such as 80,10,10.');
  }
  // Large groups go first, which leaves the small ones to even out the shares.
  const groups = new Random(seed).shuffle(await groupQuestions(questions, by)).sort((a, b) => b.length - a.length);
  const activeSplits = [...shares.keys()].filter((index) => shares[index] > 0);
  if (groups.length < activeSplits.length) {
    throw new InputError(
      `The set has ${groups.length} unrelated groups of questions, too few for ${activeSplits.length} splits.`,
    );
  }
  const plan = new Array<Split>(groups.reduce((sum, group) => sum + group.length, 0));
  const sizes = shares.map(() => 0);
  for (const [index, group] of groups.entries()) {
    const empty = activeSplits.filter((split) => sizes[split] === 0);
    const open = empty.length >= groups.length - index ? empty : activeSplits;
    const computeLoad = (split: number): number => (sizes[split] + group.length / 2) / shares[split];
    const smallest = open.reduce((best, split) => (computeLoad(split) < computeLoad(best) ? split : best));
    sizes[smallest] += group.length;
    for (const position of group) plan[position] = SPLITS[smallest];
  }
  return plan;
}

/** `set.chat.jsonl` becomes `set.train.chat.jsonl`. */
export function splitPath(path: string, split: Split): string {
  const stem = path.length - (matchEnding(path)?.[0].length ?? 0);
  return `${path.slice(0, stem)}.${split}${path.slice(stem)}`;
}
