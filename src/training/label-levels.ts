import { type Example, InputError } from '../common/index.ts';
import {
  applyScale,
  collectItemEntities,
  fitScale,
  itemOfExample,
  type Measurers,
  measure,
  offlineMeasurers,
} from './difficulty/index.ts';

/** Without a linker or a counter, the examples' own names replace Wikipedia, and no request is sent. */
export interface LabelOptions extends Partial<Measurers> {
  /** How much of the training set is called easy. Default 0.5. */
  easyShare?: number;
}

/**
 * Labels examples easy or hard, in place, with the estimator of Kumar et al. The training examples alone set the scale.
 * Returns the scores of those, then of the others.
 */
export async function labelLevels(train: Example[], others: Example[], options: LabelOptions = {}): Promise<number[]> {
  const { easyShare = 0.5, onProgress } = options;
  if (!(easyShare > 0 && easyShare < 1)) throw new InputError('The share of easy questions must be between 0 and 1.');
  const examples = [...train, ...others];
  const items = examples.map(itemOfExample);
  const offline = offlineMeasurers(options.linker && options.hits ? [] : collectItemEntities(items));
  const { linker = offline.linker, hits = offline.hits } = options;
  const measurements = await measure(items, { linker, hits, onProgress });
  const scale = fitScale(measurements.slice(0, train.length), { shares: [easyShare, 1 - easyShare] });
  return measurements.map((measurement, index) => {
    const { level, score } = applyScale(measurement, scale);
    examples[index].level = level ? 'hard' : 'easy';
    return score;
  });
}
