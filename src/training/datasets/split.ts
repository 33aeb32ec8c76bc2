import * as z from 'zod';
import { type Example, parseOptions, Random } from '../../common/index.ts';
import { getSubgraphKey } from './examples.ts';

const optionsSchema = z.object({
  seed: z.int().default(1),
  /** By `subgraph`, the questions for one subgraph stay together. By `example`, as in Kumar et al., they leak. */
  splitBy: z.enum(['subgraph', 'example']).default('subgraph'),
});
export type SplitOptions = z.input<typeof optionsSchema>;

export type Splits = Record<'train' | 'dev' | 'test', Example[]>;

/** 80, 10 and 10 per cent, or as near as whole groups allow. */
export function splitExamples(examples: Example[], options: SplitOptions = {}): Splits {
  const { seed, splitBy } = parseOptions(optionsSchema, options);
  const groups = Map.groupBy(examples, (example) =>
    splitBy === 'subgraph' ? getSubgraphKey(example.subgraph) : example,
  );
  const tenth = Math.round(examples.length / 10);
  const splits: Splits = { train: [], dev: [], test: [] };
  for (const group of new Random(seed).shuffle([...groups.values()])) {
    const split = [splits.test, splits.dev].find(({ length }) => length + group.length <= tenth) ?? splits.train;
    for (const example of group) split.push(example);
  }
  return splits;
}
