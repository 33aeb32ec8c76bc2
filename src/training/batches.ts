import type { Random } from '../common/index.ts';
import type { EncodedExample } from '../ml/model/index.ts';

/** Attention pads a batch to its longest source. Sorting within so few batches saves most of that and keeps them mixed. */
const BATCHES_SORTED_TOGETHER = 4;

function splitIntoChunks<Item>(items: Item[], size: number): Item[][] {
  return Array.from({ length: Math.ceil(items.length / size) }, (_, i) => items.slice(i * size, (i + 1) * size));
}

/** One epoch's batches. */
export function createShuffledBatches(examples: EncodedExample[], size: number, random: Random): EncodedExample[][] {
  const pools = splitIntoChunks(random.shuffle([...examples]), size * BATCHES_SORTED_TOGETHER);
  const compareSourceLength = (a: EncodedExample, b: EncodedExample): number => a.rows.length - b.rows.length;
  return random.shuffle(pools.flatMap((pool) => splitIntoChunks(pool.sort(compareSourceLength), size)));
}
