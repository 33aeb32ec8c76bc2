// Labels are stored under a hash of what was labelled, so the repository holds none of the logs' text.
import { createHash } from 'node:crypto';
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { root } from '../context.ts';

const getLabelKey = (text: string): string => createHash('sha256').update(text).digest('hex').slice(0, 10);

/** A deterministic sample, ordered by hash so that the order does not reveal an item's origin. */
export function sampleItems<Item>(items: Item[], size: number, getText: (item: Item) => string): Item[] {
  const getKey = (item: Item): string => getLabelKey(`sample ${getText(item)}`);
  return items.toSorted((a, b) => (getKey(a) < getKey(b) ? -1 : 1)).slice(0, size);
}

/** Each text's stored label, if any. With SHEETS set to a directory, those that lack one are written there to be labelled. */
export function readLabels(set: string, texts: string[]): (string | undefined)[] {
  const stored: Record<string, Record<string, string>> = JSON.parse(
    readFileSync(join(root, 'bench/explore/model-labels.json'), 'utf8'),
  );
  const labels = texts.map((text) => stored[set][getLabelKey(text)]);
  const unlabelled = texts.filter((_, i) => labels[i] === undefined).map((text) => `${getLabelKey(text)}\t${text}\n`);
  if (process.env.SHEETS) writeFileSync(join(process.env.SHEETS, `${set}.tsv`), unlabelled.join(''));
  return labels;
}
