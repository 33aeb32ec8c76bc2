// Two-option questions are easy to find and easy to guess. As other shapes run out they would fill a large run, so
// their share is capped, and "yes" and "no" are kept in balance.
import type { Settings } from '../common/index.ts';
import type { BinaryGroup } from './candidate.ts';

export type BinaryCounts = Record<BinaryGroup, number>;

const MAX_SHARES: BinaryCounts = { yes: 0.06, no: 0.06, eitherOr: 0.15 };
const MAX_IMBALANCE = { ratio: 1.1, count: 2 };

export class BinaryQuotas {
  readonly counts: BinaryCounts = { yes: 0, no: 0, eitherOr: 0 };
  private readonly cappedCount: number;

  /** A run that names its shapes has no cap. */
  constructor({ shapes, count }: Settings) {
    this.cappedCount = shapes ? Infinity : count;
  }

  isFull(group: BinaryGroup): boolean {
    return this.counts[group] >= MAX_SHARES[group] * this.cappedCount;
  }

  hasRoom(group: BinaryGroup): boolean {
    if (this.isFull(group)) return false;
    if (group === 'eitherOr') return true;
    return this.counts[group] < MAX_IMBALANCE.ratio * this.counts[group === 'yes' ? 'no' : 'yes'] + MAX_IMBALANCE.count;
  }
}
