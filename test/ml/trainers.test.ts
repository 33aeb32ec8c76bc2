import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { Random } from '../../src/common/index.ts';
import {
  evaluateLinkPrediction,
  type Fact,
  holdOutValidation,
  indexFacts,
  readOpenKeTriples,
  readVectors,
  trainSkipGram,
  trainTransE,
  Vectors,
} from '../../src/ml/embeddings/index.ts';
import { createTempDirectory, createTempFile, runCli } from '../support/index.ts';

function cosine(vectors: Vectors, ...keys: string[]) {
  const [a, b] = keys.map((key) => vectors.get(key) as Float32Array);
  return a.reduce((sum, value, i) => sum + value * b[i], 0) / Math.hypot(...a) / Math.hypot(...b);
}

describe('skip-gram', () => {
  const random = new Random(1);
  // Each sentence keeps to one of four topics.
  const text = Array.from({ length: 4000 }, (_, i) =>
    Array.from({ length: 8 }, () => `${'abcd'[i % 4]}${random.below(15)}`),
  );
  const settings = { width: 18, sample: 0, epochs: 3 };

  test.each([1, 2])('finds each word a neighbour from its own topic, on %i threads', async (threads) => {
    const vectors = await trainSkipGram([...text, ['rare']], { ...settings, threads });
    expect(vectors.keys).toHaveLength(60);
    for (const word of vectors.keys) {
      const others = vectors.keys.filter((other) => other !== word);
      const [nearest] = others.sort((a, b) => cosine(vectors, word, b) - cosine(vectors, word, a));
      expect(nearest[0]).toBe(word[0]);
    }
    expect(cosine(vectors, 'a1', 'b1')).toBeLessThan(0.5);
  });

  test('repeats by seed', async () => {
    const [first, again, other] = await Promise.all(
      [1, 1, 2].map((seed) => trainSkipGram(text, { ...settings, seed })),
    );
    expect(again.data).toEqual(first.data);
    expect(other.data).not.toEqual(first.data);
  });

  test('the command writes vectors, and says when there is too little text', async () => {
    const [path, output] = [
      createTempFile('t.txt', 'The cat sat.\nThe dog sat.\n'),
      join(createTempDirectory(), 'v.bin'),
    ];
    expect((await runCli(['skipgram', path, '-o', output])).stderr).toMatch(/lower the minimum count/);
    await runCli(['skipgram', path, '-o', output, '--min-count', '2', '--width', '5']);
    expect(await readVectors(output)).toMatchObject({ keys: ['the', 'sat', '.'], width: 5 });
  });
});

describe('TransE', () => {
  // A person's country follows from their town, so held-out facts can be inferred.
  const facts = Array.from({ length: 600 }, (_, i): Fact[] => [
    [`person${i}`, 'town', `town${i % 60}`],
    [`person${i}`, 'country', `country${i % 20}`],
    [`person${i}`, 'club', `club${i % 60}`],
    [`town${i % 60}`, 'lies in', `country${i % 20}`],
  ]).flat();

  test.each([1, 2])('infers held-out facts on %i threads', async (threads) => {
    const set = holdOutValidation(indexFacts(facts), 0.05, new Random(1));
    expect(set.train.length + (set.valid?.length ?? 0)).toBe(3 * (1800 + 60));
    const vectors = await trainTransE(set, { width: 30, threads });
    expect((await evaluateLinkPrediction(vectors, set, set.valid as Int32Array)).mrr).toBeGreaterThan(0.7);
    expect(Math.hypot(...(vectors.get('town3') ?? []))).toBeCloseTo(1, 4);
  });

  test('ranking filters other true answers, and counts a tie as half', async () => {
    const vectors = new Vectors(['a', 'b', 'c', 'd', 'next'], 1, Float32Array.of(0, 1, 2, 2, 1));
    const set = { keys: vectors.keys, entities: 4, train: Int32Array.of(0, 4, 1) };
    // a + next = 1: b is left out, a and d tie with c. c - next = 1: b is nearer than a, c and d tie with it.
    const { mrr } = await evaluateLinkPrediction(vectors, set, Int32Array.of(0, 4, 2));
    expect(mrr).toBeCloseTo((1 / 2 + 1 / 3) / 2);
  });

  test("reads OpenKE's id files, head then tail then relation", async () => {
    const directory = createTempDirectory();
    writeFileSync(join(directory, 'entity2id.txt'), '2\r\nb\t1\r\na\t0\r\n');
    writeFileSync(join(directory, 'relation2id.txt'), '1\nr\t0\n');
    writeFileSync(join(directory, 'train2id.txt'), '1\n1 0 0\n');
    expect(await readOpenKeTriples(directory)).toEqual({
      keys: ['a', 'b', 'r'],
      entities: 2,
      train: Int32Array.of(1, 2, 0),
    });
    writeFileSync(join(directory, 'test2id.txt'), '1\n0 2 0\n');
    await expect(readOpenKeTriples(directory)).rejects.toThrow(/test2id.txt:2: expected the numbers of a head/);
  });

  test('the command embeds a graph and examples together, under the ids of examples', async () => {
    const graph = createTempFile(
      'g.ttl',
      `@prefix : <http://rdf.freebase.com/ns/> . :m.01 :film.film.genre :m.02 ; :type.object.name "Jaws" .
       :m.01 <http://www.w3.org/2000/01/rdf-schema#label> "Jaws" .`,
    );
    const examples = createTempFile(
      'e.json',
      JSON.stringify({ inGraph: { g_adj: { '/m/01': { '/m/03': '/film/film/sequel' } } } }),
    );
    const [output, picked] = ['v.txt', 'picked.txt'].map((name) => join(createTempDirectory(), name));
    const { stdout } = await runCli(['embed', graph, examples, '-o', output, '--evaluate', 'valid']);
    expect(JSON.parse(stdout)).toMatchObject({ split: 'valid', facts: 1 });
    const { keys } = await readVectors(output);
    expect(keys).toEqual(expect.arrayContaining(['/m/01', '/m/02', '/m/03', '/film/film/genre', '/film/film/sequel']));
    await runCli(['embed', examples, '--from', output, '-o', picked]);
    expect((await readVectors(picked)).keys.sort()).toEqual(['/film/film/sequel', '/m/01', '/m/03']);
  });
});
