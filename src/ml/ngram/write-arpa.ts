import { writePieces } from '../../common/index.ts';
import type { Estimate } from './kneser-ney.ts';
import { NONE } from './pair-table.ts';

function* generateArpaLines({ order, vocabulary, contexts, words, lengths, weights }: Estimate): Generator<string> {
  const counts = new Array<number>(order).fill(0);
  for (let entry = 0; entry < words.length; entry++) {
    if (!Number.isNaN(weights[2 * entry])) counts[lengths[entry] - 1]++;
  }
  const formatNgram = (entry: number): string =>
    (contexts[entry] === NONE ? '' : `${formatNgram(contexts[entry])} `) + vocabulary.words[words[entry]];
  const format = (value: number): string => (value === -Infinity ? '-inf' : String(Math.round(value * 1e7) / 1e7));

  yield `\\data\\\n${counts.map((count, index) => `ngram ${index + 1}=${count}\n`).join('')}`;
  for (let length = 1; length <= order; length++) {
    yield `\n\\${length}-grams:\n`;
    for (let entry = 0; entry < words.length; entry++) {
      if (lengths[entry] !== length || Number.isNaN(weights[2 * entry])) continue;
      const backoff = weights[2 * entry + 1];
      yield `${format(weights[2 * entry])}\t${formatNgram(entry)}${backoff ? `\t${format(backoff)}` : ''}\n`;
    }
  }
  yield '\n\\end\\\n';
}

/** Writes the form that `readArpa` and KenLM read. */
export function writeArpa(path: string, model: Estimate): Promise<void> {
  return writePieces(path, generateArpaLines(model));
}
