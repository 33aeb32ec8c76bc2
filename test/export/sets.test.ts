import { existsSync, readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { gzipSync } from 'node:zlib';
import * as fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { InputError } from '../../src/common/index.ts';
import { planSplits, readQuestions, SPLITS } from '../../src/export/index.ts';
import { createTempFile, runCli } from '../support/index.ts';
import { jsonLines, kinds, parseLines, question, thing } from './samples.ts';

const everyKind = Object.values(kinds);
const many = (length: number) => Array.from({ length }, (_, index) => question(`q-${index}`));

async function read(content: string | Uint8Array, name = 'set.jsonl') {
  const questions = [];
  for await (const each of readQuestions(createTempFile(name, content))) questions.push(each);
  return questions;
}

describe('reading a set', () => {
  test('takes a BOM, CRLF, blank lines, gzip and further fields', async () => {
    const records = [...many(1000), { ...kinds.choice, note: '東京'.repeat(100_000) }];
    const text = `\ufeff${jsonLines(records).replaceAll('\n', '\r\n\r\n').trimEnd()}`;
    expect(await read(text)).toEqual(records);
    expect(await read(gzipSync(text), 'set.jsonl.gz')).toEqual(records);
  });

  test.each([
    [`${jsonLines([kinds.open])}{"id": "cut`, /line 2: expected JSON Lines/],
    [jsonLines([{ ...kinds.open, answers: [] }]), /line 1: .*answers/],
    [jsonLines([{ version: 2 }]), /version 2.*Upgrade/],
    [jsonLines([{ ...kinds.open, choices: [thing('a'), thing('b')] }]), /exactly one choice/],
    [Buffer.from(`\ufeff${jsonLines([kinds.open])}`, 'utf16le'), /not UTF-8/],
  ])('names the fault in bad input %#', async (content, message) => {
    await expect(read(content)).rejects.toThrow(message);
  });

  test('gives a question or an InputError, whatever a field holds', async () => {
    const property = fc.asyncProperty(
      fc.constantFrom(...Object.keys(kinds.choice)),
      fc.jsonValue(),
      async (key, value) => {
        const outcome = await read(jsonLines([{ ...kinds.choice, [key]: value }])).catch((error) => error);
        expect(outcome instanceof InputError || outcome.length === 1).toBe(true);
      },
    );
    await fc.assert(property, { seed: 1 });
  });
});

describe('splitting', () => {
  test('meets the shares, and follows the seed', async () => {
    const plan = await planSplits(many(200));
    expect(SPLITS.map((split) => plan.filter((each) => each === split).length)).toEqual([160, 20, 20]);
    expect(await planSplits(many(200))).toEqual(plan);
    expect(await planSplits(many(200), { seed: 2 })).not.toEqual(plan);
  });

  test.each(['pattern', 'predicates'] as const)(
    'by %s, keeps related questions together and no split empty',
    async (by) => {
      const related = fc.array(fc.tuple(fc.nat(30), fc.nat(10), fc.nat(4)), { maxLength: 40 });
      const property = fc.asyncProperty(related, async (numbers) => {
        const questions = [
          ...numbers.map(([id, subject, predicate]) =>
            question(`r-${id}`, { facts: [[`s${subject}`, `p${predicate}`, 'o']] }),
          ),
          ...['a', 'b', 'c'].map((name) => question(name, { facts: [['s', name, 'o']] })),
        ];
        const plan = await planSplits(questions, { by });
        const splitOf = new Map();
        for (const [index, { id, facts }] of questions.entries()) {
          for (const key of [id, by === 'pattern' ? facts.join() : facts[0][1]]) {
            expect(splitOf.get(key) ?? plan[index]).toBe(plan[index]);
            splitOf.set(key, plan[index]);
          }
        }
        expect(new Set(plan).size).toBe(3);
      });
      await fc.assert(property, { seed: 1 });
    },
  );

  test('refuses what cannot be split', async () => {
    await expect(planSplits(many(2))).rejects.toThrow(/too few/);
    await expect(planSplits(many(9), { shares: [1, -1, 1] })).rejects.toThrow(/three shares/);
  });
});

describe('querist export', () => {
  test('goes from a pipe to a pipe', async () => {
    const input = jsonLines(everyKind);
    expect(await runCli(['export', '-'], { input })).toMatchObject({ status: 0, stdout: input });
  });

  test('writes three files for a split', async () => {
    const set = createTempFile('set.jsonl', jsonLines(many(20)));
    expect((await runCli(['export', set, '--split', '-o', join(dirname(set), 'out.chat.jsonl')])).status).toBe(0);
    const splits = SPLITS.map((split) => parseLines(readFileSync(join(dirname(set), `out.${split}.chat.jsonl`))));
    expect(splits.map((rows) => rows.length)).toEqual([16, 2, 2]);
    expect(new Set(splits.flat().map(({ messages }) => messages[0].content)).size).toBe(20);
  });

  test('leaves the input alone, and no half file after bad input', async () => {
    const content = `${jsonLines(everyKind)}oops\n`;
    const set = createTempFile('set.jsonl', content);
    const outcomes = await Promise.all(
      [set, `${set}.csv`, `${set}.doc`].map((output) => runCli(['export', set, '-o', output])),
    );
    expect(outcomes.map(({ status }) => status)).toEqual([2, 2, 2]);
    expect(outcomes.map(({ stderr }) => stderr).join('')).toMatch(/is an input.*line 10.*--format/s);
    expect([readFileSync(set, 'utf8'), existsSync(`${set}.csv`)]).toEqual([content, false]);
  });
});
