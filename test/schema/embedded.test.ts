import { readdirSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it, vi } from 'vitest';
import { profileGraph } from '../../src/index.ts';
import { Encoder } from '../../src/ml/encoder/index.ts';
import { embeddedAnnotator } from '../../src/schema/annotators/embedded/index.ts';
import { createTempDirectory, PROJECT_ROOT } from '../support/index.ts';
import { findPredicate, readTable } from './support.ts';

const FERRIES = `ferry,operator,home_port,launch_date,n_cabins,len_m,weight,gross_usd_m,zq_adj2,pc1_loading
Northern Star,Baltic Lines,Gdansk,1998-04-12,120,154.2,9120.5,31.5,0.113,-1.2841
Sea Otter,Fjord Express,Bergen,2004-07-30,86,121.7,7310.2,22.1,0.871,0.3317
Aurora,Baltic Lines,Gdansk,2011-01-19,240,188.4,15020.8,64.9,0.452,2.0193
Silver Gull,Channel Ferries,Dover,1989-10-02,44,98.3,4480.1,12.4,0.239,-0.7752
Morning Tide,Fjord Express,Bergen,2016-05-25,310,201.9,18875.3,88.2,0.664,1.1408
`;
const graph = await readTable(FERRIES, 'ferries.csv');
const profile = profileGraph(graph);

describe('the embedded annotator', () => {
  it.each([
    ['launch_date', '#X# was launched on #Y#', { valueType: 'date', role: 'answer' }],
    ['n_cabins', '#X# has #Y# cabins', { valueType: 'count', role: 'answer' }],
    ['len_m', '#Y# is the length of #X#', { valueType: 'quantity', unit: 'meters' }],
    ['gross_usd_m', '#Y# is the gross of #X#', { unit: 'US dollars', scale: 'million' }],
    ['operator', '#Y# is the operator of #X#', { valueType: 'entity', role: 'clue' }],
  ])('words %s', (key, sentence, semantics) => {
    const predicate = findPredicate(profile, key);
    expect(predicate.skipReason).toBeUndefined();
    expect(predicate.entry.wording.source).toBe('embedded');
    expect(predicate.phrasing.says).toContain(sentence);
    expect(predicate.semantics).toMatchObject(semantics);
  });

  it.each(['zq_adj2', 'pc1_loading'])('leaves out %s as uncertain', (key) => {
    expect(findPredicate(profile, key).skipCause).toBe('uncertain');
  });

  it('ranks by a measure that has no unit, but does not ask for it', () => {
    const { skipReason, semantics } = findPredicate(profile, 'weight');
    expect(skipReason).toBeUndefined();
    expect(semantics.excludedUses).toContain('forward');
    expect(semantics.excludedUses).not.toContain('ordering');
  });

  it('gives a column the same entry whatever was annotated before it', async () => {
    const { summary } = profile.annotation;
    const reversed = { ...summary, predicates: summary.predicates.toReversed() };
    const [expected, actual] = [summary, reversed].map((input) => embeddedAnnotator.annotate(input, { prior: {} }));
    expect(actual).toEqual(expected);
  });

  it('runs no model when the cache has the schema', () => {
    const cacheDirectory = createTempDirectory();
    using encode = vi.spyOn(Encoder.prototype, 'encode');
    const expected = profileGraph(graph, { cacheDirectory }).annotation.layers;
    expect(encode).toHaveBeenCalled();
    encode.mockClear();
    expect(profileGraph(graph, { cacheDirectory }).annotation.layers).toEqual(expected);
    expect(encode).not.toHaveBeenCalled();
  });

  it('ships in at most 35 MB', () => {
    const directory = join(PROJECT_ROOT, 'assets/annotator');
    const sizes = readdirSync(directory).map((name) => statSync(join(directory, name)).size);
    expect(sizes.reduce((sum, size) => sum + size)).toBeLessThan(35e6);
  });
});
