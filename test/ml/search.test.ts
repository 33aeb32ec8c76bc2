import * as fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { hashText, mix, Random } from '../../src/common/index.ts';
import {
  BeamSearch,
  type Choice,
  getHypothesisTokens,
  PrunedBeamSearch,
  type Search,
} from '../../src/ml/model/search.ts';
import { BOUNDARY } from '../../src/ml/model/tokens.ts';

/** What may follow some words. */
type Language = (words: string[]) => Choice[];

function finish(search: Search, language: Language) {
  const getWords = (one: Search['live'][0]) => (one.parent ? [...getHypothesisTokens(one), one.token] : []);
  while (search.live.length > 0) {
    search.advance(
      search.live.map((one) => ({
        getProbability: () => Number.NaN,
        listAbove: (floor) => language(getWords(one)).filter(({ probability }) => probability > floor),
      })),
    );
  }
  return search.finished.map((one) => getHypothesisTokens(one).join(' '));
}

/** Tries every token after every hypothesis. */
function runNaiveBeam(size: number, language: Language) {
  const finished: string[] = [];
  for (let live = [{ words: [] as string[], chance: 1 }]; live.length > 0;) {
    const best = live
      .flatMap(({ words, chance }) =>
        language(words).map(({ token, probability }) => ({ words: [...words, token], chance: chance * probability })),
      )
      .sort((a, b) => b.chance - a.chance)
      .slice(0, size - finished.length);
    for (const { words } of best) if (words.at(-1) === BOUNDARY) finished.push(words.slice(0, -1).join(' '));
    live = best.filter(({ words }) => words.at(-1) !== BOUNDARY);
  }
  return finished;
}

describe('a beam', () => {
  it('agrees with an exhaustive implementation', async () => {
    const property = fc.property(fc.nat(), fc.integer({ min: 1, max: 8 }), (seed, size) => {
      const language: Language = (words) => {
        const random = new Random(mix(seed, hashText(words.join())));
        const tokens = words.length < 6 ? ['a', 'b', 'c', BOUNDARY] : [BOUNDARY];
        return tokens.map((token) => ({ token, probability: 0.01 + random.next() / 5 }));
      };
      expect(finish(new BeamSearch(size), language)).toEqual(runNaiveBeam(size, language));
    });
    await fc.assert(property, { seed: 1 });
  });

  it('when pruned, drops hypotheses far below the best or below a finished one', () => {
    const table: Record<string, Record<string, number>> = {
      '': { likely: 0.7, close: 0.28, remote: 0.02 },
      likely: { [BOUNDARY]: 0.99 },
      close: { on: 0.1, [BOUNDARY]: 0.9 },
    };
    const language: Language = (words) =>
      Object.entries(table[words.join(' ')] ?? { [BOUNDARY]: 1 }).map(([token, probability]) => ({
        token,
        probability,
      }));
    expect(finish(new BeamSearch(4), language).sort()).toEqual(['close', 'close on', 'likely', 'remote']);
    expect(finish(new PrunedBeamSearch(4), language).sort()).toEqual(['close', 'likely']);
  });
});
