import type { Select, SparqlClient } from './client.ts';
import type { Row } from './responses.ts';

export interface BatchResult<Item> {
  items: Item[];
  rows: Row[];
}

const SUCCESSES_PER_DOUBLING = 4;

/** Queries `size` items at a time, and halves the batch size on a failure. An item that fails alone is omitted. */
export async function selectInBatches<Item>(
  client: SparqlClient,
  items: Item[],
  size: number,
  createSelect: (batch: Item[]) => Select,
): Promise<BatchResult<Item>[]> {
  const answered: BatchResult<Item>[] = [];
  for (let start = 0, batchSize = size; start < items.length;) {
    const batch = items.slice(start, start + batchSize);
    const isBatch = batch.length > 1;
    const rows = await client.select({ ...createSelect(batch), isBatch });
    if (!rows && isBatch) {
      batchSize = Math.ceil(batch.length / 2);
      continue;
    }
    start += batch.length;
    if (rows) answered.push({ items: batch, rows });
    // One expensive item must not keep the remaining batches small.
    if (!rows || answered.length % SUCCESSES_PER_DOUBLING === 0) batchSize = Math.min(size, 2 * batchSize);
  }
  return answered;
}

/** A SELECT that binds `?answer`, with a LIMIT of its own. */
export type Probe = string;

const PROBES_PER_REQUEST = 25;

/** The rows of each probe. A probe with no complete result is omitted. */
export async function runProbes(client: SparqlClient, probes: Probe[], mayBeStale = false): Promise<Map<Probe, Row[]>> {
  const answered = await selectInBatches(client, [...new Set(probes)], PROBES_PER_REQUEST, (batch) => ({
    where: batch.map((probe, index) => `{ { ${probe} } BIND(${index} AS ?probe) }`).join(' UNION '),
    variables: ['probe', 'answer'],
    numeric: 'answer',
    mayBeStale,
  }));
  return new Map(
    answered.flatMap(({ items, rows }) =>
      items.map((probe, index): [Probe, Row[]] => [probe, rows.filter((row) => row.probe?.value === String(index))]),
    ),
  );
}
