import { join } from 'node:path';
import { describe, expect, it, vi } from 'vitest';
import { formatUncertainNote } from '../../src/generate/index.ts';
import { inspect, profileGraph, profileGraphAsync, readGraph } from '../../src/index.ts';
import { DEFAULT_ANNOTATORS } from '../../src/schema/annotators/index.ts';
import { createReplyAnnotator, lexiconSchema, parseReply } from '../../src/schema/index.ts';
import { readTurtle } from '../support/graphs.ts';
import { createTempDirectory, PROJECT_ROOT } from '../support/index.ts';
import { findPredicate, formatReply, listQuestions, readTable, VALID_ENTRIES } from './support.ts';

const graph = await readTable();
const sources = [
  graph,
  await readGraph(join(PROJECT_ROOT, 'examples/world.ttl')),
  await readTable('name,Pick #,__proto__,%,名前\nAlder,1,x,4,あ\nBirch,2,y,5,い\n'),
  await readTurtle(':Alder <http://schema.org/birthPlace> :Leeds ; :P17 [] .'),
];
const summaries = [
  ...sources.map((source) => profileGraph(source).annotation.summary),
  profileGraph(await readTable('nombre,capital,población\nPerú,Lima,34\nChile,Santiago,19\n', 'países.csv'), {
    lang: 'es',
  }).annotation.summary,
  { lang: 'en', classes: [], predicates: [] },
];
const replyAnnotator = createReplyAnnotator(await parseReply(formatReply(VALID_ENTRIES)), true);

describe.each([...DEFAULT_ANNOTATORS, replyAnnotator])('the contract of the annotator $name', (annotator) => {
  const annotate = (summary) => annotator.annotate(summary, { prior: {} });

  it('returns valid entries, for IRIs of the summary, with confidences from 0 to 1', async () => {
    let entryCount = 0;
    for (const summary of summaries) {
      const annotations = JSON.parse(JSON.stringify(await annotate(summary)));
      for (const section of ['tables', 'types', 'predicates']) {
        const iris = (section === 'predicates' ? summary.predicates : summary.classes).map(({ iri }) => iri);
        for (const [iri, { confidence = 1, ...entry }] of Object.entries(annotations[section] ?? {})) {
          entryCount++;
          expect(iris).toContain(iri);
          expect(lexiconSchema.safeParse({ [section]: { [iri]: entry } }).error).toBeUndefined();
          for (const value of typeof confidence === 'number' ? [confidence] : Object.values(confidence))
            expect(value >= 0 && value <= 1).toBe(true);
        }
      }
    }
    expect(entryCount).toBeGreaterThan(0);
  });

  it('is deterministic, and leaves its input unchanged', async () => {
    for (const summary of summaries) {
      const copy = structuredClone(summary);
      expect(await annotate(copy)).toEqual(await annotate(summary));
      expect(copy).toEqual(summary);
    }
  });
});

function createAnnotator(source: string, key: string, entry: object) {
  const annotate = vi.fn(({ predicates }) => ({
    predicates: { [predicates.find((predicate) => predicate.key === key).iri]: entry },
  }));
  return { name: `test ${source}`, source, annotate };
}

describe('resolution', () => {
  it('follows the order of precedence, field by field', () => {
    const order = ['user', 'declared', 'built-in', 'llm', 'embedded'];
    for (const [index, source] of order.entries()) {
      const annotators = order.slice(index).map((name) => createAnnotator(name, 'height_m', { unit: `${name} units` }));
      const { entry } = findPredicate(profileGraph(graph, { annotators: annotators.toReversed() }), 'height_m');
      expect([entry.unit, entry.provenance.unit]).toEqual([`${source} units`, { source, confidence: 1 }]);
      expect(entry.label).toBe('height');
    }
  });

  it.each([
    ['valueType', 'year', 'ws'],
    ['symmetric', true, 'keeper'],
    ['transitive', true, 'keeper'],
    ['cardinality', 'one-to-one', 'country'],
    ['summable', true, 'keeper'],
  ])('vetoes a guessed %s of %s for %s, but not a declared one', (field, value, key) => {
    const resolveField = (source) =>
      findPredicate(profileGraph(graph, { annotators: [createAnnotator(source, key, { [field]: value })] }), key).entry[
        field
      ];
    expect(resolveField('llm')).not.toBe(value);
    expect(resolveField('declared')).toBe(value);
  });

  it('leaves out an uncertain wording, and names it with the command that words it', async () => {
    const annotator = createAnnotator('llm', 'keeper', { says: ['#X# employs #Y#'], confidence: 0.3 });
    const profile = profileGraph(graph, { annotators: [annotator] });
    expect(JSON.stringify(await listQuestions(profile))).not.toMatch(/Ingrid/);
    expect(inspect(profile).predicates.find(({ label }) => label === 'keeper')).toMatchObject({
      uncertain: true,
      confidence: 0.3,
    });
    expect(formatUncertainNote(profile, ["Ann's.csv"])).toMatch(
      /"keeper".*--llm.*querist inspect 'Ann'\\''s.csv' --write-prompt/s,
    );
  });
});

describe("a caller's annotator", () => {
  const entry = { says: ['#X# employs #Y#'] };

  it('may be asynchronous in generate and profileGraphAsync, but not in profileGraph', async () => {
    const annotator = createAnnotator('llm', 'keeper', entry);
    const annotators = [{ ...annotator, annotate: async (summary) => annotator.annotate(summary) }];
    expect(() => profileGraph(graph, { annotators })).toThrow(/profileGraphAsync/);
    const questions = await listQuestions(graph, { annotators });
    expect(JSON.stringify(questions)).toMatch(/employ/);
    expect(await listQuestions(await profileGraphAsync(graph, { annotators }))).toEqual(questions);
  });

  it('runs once: workers and later runs receive its result', async () => {
    const annotator = { ...createAnnotator('llm', 'keeper', entry), isCacheable: true };
    const options = { annotators: [annotator], cacheDirectory: createTempDirectory() };
    const profile = profileGraph(graph, options);
    const expected = await listQuestions(profile);
    expect(await listQuestions(profileGraph(graph, JSON.parse(JSON.stringify(profile.resolvedOptions))))).toEqual(
      expected,
    );
    expect(await listQuestions(graph, options)).toEqual(expected);
    expect(annotator.annotate).toHaveBeenCalledOnce();
  });
});
