import { Random } from '../../common/index.ts';
import type { Dimension, Tensor } from './graph.ts';
import { embed, getWidth, multiply } from './operators.ts';
import type { Feeds } from './program.ts';

const MASKS = 2048;

/**
 * Each row draws its mask from a precomputed pool. The runtime's own Dropout is far slower, and its random
 * state cannot be saved. One instance serves one graph and one width.
 */
export class Dropout {
  private readonly draws: { name: string; rows: Dimension }[] = [];
  private pool?: Tensor;
  private readonly rate: number;

  constructor(rate: number) {
    this.rate = rate;
  }

  apply(x: Tensor): Tensor {
    if (this.rate === 0) return x;
    const random = new Random(0);
    const mask = (): number => (random.chance(this.rate) ? 0 : 1 / (1 - this.rate));
    this.pool ??= x.graph.constant(new Float32Array(MASKS * getWidth(x)).map(mask), [MASKS, getWidth(x)]);
    const draw = { name: `dropout.${this.draws.length}`, rows: x.shape[0] };
    this.draws.push(draw);
    return multiply(x, embed(this.pool, x.graph.input(draw.name, [draw.rows], 'int32')));
  }

  /** `sizes` gives this run's value of each named dimension. */
  feeds(sizes: Record<Dimension, number>, random: Random): Feeds {
    return Object.fromEntries(
      this.draws.map(({ name, rows }) => [
        name,
        { data: new Int32Array(sizes[rows]).map(() => random.below(MASKS)), shape: [sizes[rows]] },
      ]),
    );
  }
}
