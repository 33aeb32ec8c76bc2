// Minimum Bayes risk: the most likely question is often short and odd, so choose the one that agrees most with the rest.
import { tokenize } from '../metrics/index.ts';

const ORDERS = 4;
/**
 * A model is overconfident on unseen predicates, so the draft counts as a sample with this weight. Tuned on
 * dev.
 */
const DRAFT_WEIGHT = 0.25;
/** Added to matches and to n-grams, so that a text too short for an order still has a score. */
const SMOOTHING = 0.1;

/** For each order, the n-grams of a text. Repeats are numbered, which clips matches as BLEU does. */
function listIndexedNgrams(tokens: string[]): string[][] {
  const grams: string[][] = [];
  let current = tokens;
  for (let order = 0; order < ORDERS; order++) {
    const seen = new Map<string, number>();
    grams.push(
      current.map((gram) => {
        const earlier = seen.get(gram) ?? 0;
        seen.set(gram, earlier + 1);
        return earlier === 0 ? gram : `${gram}\n${earlier}`;
      }),
    );
    current = current.slice(0, -1).map((gram, index) => `${gram} ${tokens[index + order + 1]}`);
  }
  return grams;
}

/**
 * Each text's log BLEU against the n-grams that a sample is expected to hold; linear in the number of texts. It comes as
 * a function of the length factor, which stretches the length that the brevity penalty asks for.
 */
export function createAgreementScorer(
  drawn: { text: string; count: number }[],
  draft?: string,
): (lengthFactor?: number) => number[] {
  const getCount = (texts: typeof drawn): number => texts.reduce((sum, { count }) => sum + count, 0);
  const samples = draft ? [...drawn, { text: draft, count: DRAFT_WEIGHT * getCount(drawn) }] : drawn;
  const total = getCount(samples);
  const grams = samples.map(({ text }) => listIndexedNgrams(tokenize(text)));
  const lengths = grams.map(([words]) => words.length);
  const expected = new Map<string, number>();
  let expectedLength = 0;
  for (const [index, orders] of grams.entries()) {
    const share = samples[index].count / total;
    expectedLength += share * lengths[index];
    for (const gram of orders.flat()) expected.set(gram, (expected.get(gram) ?? 0) + share);
  }
  const computeLogPrecision = (list: string[]): number =>
    Math.log(
      (list.reduce((sum, gram) => sum + (expected.get(gram) as number), 0) + SMOOTHING) / (list.length + SMOOTHING),
    );
  const precisions = grams
    .slice(0, drawn.length)
    .map((orders) => orders.reduce((sum, list) => sum + computeLogPrecision(list), 0) / ORDERS);
  return (lengthFactor = 1) =>
    precisions.map((precision, index) => precision + Math.min(0, 1 - (lengthFactor * expectedLength) / lengths[index]));
}
