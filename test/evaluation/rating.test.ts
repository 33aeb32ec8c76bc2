import { parse } from 'csv-parse/sync';
import * as fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { InputError } from '../../src/common/index.ts';
import {
  blindItems,
  computeKrippendorffAlpha,
  computePercentAgreement,
  drawSample,
  formatFiguresCsv,
  formatRatingsCsv,
  parseEntries,
  reportRatings,
  type System,
} from '../../src/evaluation/rating/index.ts';

/** By the coincidence matrix, which is how alpha is defined. */
function alphaByDefinition(units: number[][], measure: string) {
  const values = [1, 2, 3, 4];
  const sum = (of: (value: number) => number) => values.reduce((total, value) => total + of(value), 0);
  const coincidences = (c: number, k: number) =>
    units
      .flatMap((unit) =>
        unit.flatMap((a, i) => unit.map((b, j) => (i !== j && a === c && b === k ? 1 / (unit.length - 1) : 0))),
      )
      .reduce((a, b) => a + b, 0);
  const n = (c: number) => sum((k) => coincidences(c, k));
  const between = (c: number, k: number) => sum((g) => (g >= Math.min(c, k) && g <= Math.max(c, k) ? n(g) : 0));
  const delta = (c: number, k: number) =>
    c === k ? 0 : measure === 'nominal' ? 1 : (between(c, k) - (n(c) + n(k)) / 2) ** 2;
  const observed = sum((c) => sum((k) => coincidences(c, k) * delta(c, k)));
  const expected = sum((c) => sum((k) => n(c) * n(k) * delta(c, k)));
  return expected ? 1 - ((sum(n) - 1) * observed) / expected : null;
}

describe('agreement', () => {
  it("gives the values of Krippendorff's worked example of four observers with gaps", () => {
    const units = '111 2232 3333 3333 2222 1234 4444 1121 2222 555 11 3'
      .split(' ')
      .map((unit) => [...unit].map(Number));
    expect(computeKrippendorffAlpha(units, 'nominal')).toBeCloseTo(0.743, 3);
    expect(computeKrippendorffAlpha(units, 'ordinal')).toBeCloseTo(0.815, 3);
  });

  it.each(['nominal', 'ordinal'] as const)('agrees with the definition of %s alpha', async (measure) => {
    const anyUnits = fc.array(fc.array(fc.integer({ min: 1, max: 4 }), { maxLength: 4 }), { maxLength: 8 });
    const property = fc.property(anyUnits, (units) => {
      const expected = alphaByDefinition(units, measure);
      expect(computeKrippendorffAlpha(units, measure)).toEqual(expected === null ? null : expect.closeTo(expected, 9));
    });
    await fc.assert(property, { seed: 1, numRuns: 60 });
  });

  it('counts the pairs of raters who agree, and leaves out lone scores', () => {
    expect(computePercentAgreement([[1, 1, 0], [1, 1], [0]])).toBeCloseTo((100 / 3 + 100) / 2);
    expect(computePercentAgreement([[1], []])).toBeNull();
  });
});

const system = (name: string, size: number, extra = {}, firstKey = 0): System => ({
  name,
  entries: Array.from({ length: size }, (_, i) => ({ key: String(firstKey + i), question: `${name} ${i}`, ...extra })),
});
const context = { facts: [['a', 'b', 'c']], answers: ['c'], level: 'easy' };

describe('a sample', () => {
  it('takes the same inputs from each system, mixed, and repeats for a seed', () => {
    const draw = (seed: number) => drawSample([system('A', 90), system('B', 60)], { size: 20, seed });
    const { items, paired } = draw(1);
    const inputs = (name: string) =>
      items.filter((item) => item.system === name).map(({ question }) => question.slice(2));
    expect(paired).toBe(true);
    expect(inputs('A').sort()).toEqual(inputs('B').sort());
    expect(inputs('A')).toHaveLength(20);
    expect(new Set(items.slice(0, 20).map((item) => item.system)).size).toBe(2);
    expect(draw(1).items).toEqual(items);
    expect(draw(2).items).not.toEqual(items);
  });

  it('takes equally many where the inputs differ', () => {
    const { items, paired } = drawSample([system('A', 30), system('B', 4, {}, 100)], { size: 10, seed: 1 });
    expect([
      paired,
      items
        .map((item) => item.system)
        .sort()
        .join(''),
    ]).toEqual([false, 'AAAABBBB']);
  });

  it('shows no field that only some systems have, and gives each rater an order', () => {
    const systems = [system('A', 9, context), system('B', 9)];
    const sample = drawSample(systems, { size: 9, seed: 1 });
    expect(sample.criteria).toEqual(['syntax', 'grammaticality', 'naturalness']);
    expect(new Set(blindItems(sample, 'x').flatMap(Object.keys))).toEqual(new Set(['id', 'question']));
    expect(blindItems(sample, 'x')).not.toEqual(blindItems(sample, 'y'));
    expect(() => drawSample(systems, { size: 9, seed: 1, criteria: ['semantics'] })).toThrow('"B" lacks');
    expect(drawSample([systems[0]], { size: 9, seed: 1 }).criteria).toHaveLength(5);
  });
});

describe("a system's file", () => {
  it('keeps its lines aligned through a BOM, CRLF and blank lines', () => {
    expect(parseEntries('\ufeffWho?\r\n\r\nWhy?\r\n', 'a.txt')).toMatchObject([
      { key: '0', question: 'Who?' },
      { key: '2', question: 'Why?' },
    ]);
  });

  it('is refused with its line', () => {
    expect(() => parseEntries('{"question":"Who?"}\n{"text":"Why?"}', 'a.jsonl')).toThrow('a.jsonl, line 2: question');
  });

  it('gives entries or an InputError, whatever it holds', async () => {
    const property = fc.property(fc.array(fc.oneof(fc.json(), fc.string({ unit: 'binary' }))), (lines) => {
      try {
        for (const { question } of parseEntries(lines.join('\n'), 'any')) expect(question).not.toBe('');
      } catch (error) {
        expect(error).toBeInstanceOf(InputError);
      }
    });
    await fc.assert(property, { seed: 1 });
  });
});

it('reports each system, and exports text that a spreadsheet will not run', () => {
  const sample = drawSample([system('=A', 2), system('B', 2)], { size: 2, seed: 1, criteria: ['naturalness'] });
  const ballot = (rater: string, a: number, b: number) => ({
    rater,
    scores: Object.fromEntries(sample.items.map((item) => [item.id, { naturalness: item.system === 'B' ? b : a }])),
  });
  const ballots = [ballot('@one', 4, 1), ballot('two', 4, 2)];
  const table = parse(formatFiguresCsv(reportRatings(sample, ballots)), { bom: true });
  expect(table.slice(1, 3)).toEqual([
    ['naturalness', "'=A", '4', '4', '100', ''],
    ['naturalness', 'B', '4', '1.5', '0', '-0.5'],
  ]);
  const rows = parse(formatRatingsCsv(sample, ballots), { bom: true, columns: true });
  expect(rows).toHaveLength(8);
  expect(rows[0]).toMatchObject({ rater: "'@one" });
});
