import { readdirSync, readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { gzipSync } from 'node:zlib';
import Papa from 'papaparse';
import { describe, expect, it } from 'vitest';
import { GuaranteeChecker } from '../support/guarantees.ts';
import { createTempDirectory, createTempFile, PROJECT_ROOT, runCli } from '../support/index.ts';

const world = join(PROJECT_ROOT, 'examples/world.ttl');
const parseRecords = (text: string) =>
  text
    .trim()
    .split('\n')
    .map((line) => JSON.parse(line));
const tiny = '@prefix : <http://example.org/> .\n:Peru :capital :Lima .\n';

describe('querist generate', () => {
  it("writes the same bytes each time, with answers that hold on convert's output", async () => {
    const [first, second, converted] = await Promise.all([
      runCli(['generate', world, '-n', '60', '--seed', '7']),
      runCli(['generate', '-', '-n', '60', '--seed', '7'], { input: gzipSync(readFileSync(world)) }),
      runCli(['convert', world]),
    ]);
    expect([first.status, parseRecords(first.stdout).length]).toEqual([0, 60]);
    const omitSources = (text: string) => parseRecords(text).map(({ sources, ...rest }) => rest);
    expect(omitSources(second.stdout)).toEqual(omitSources(first.stdout));
    expect(new GuaranteeChecker(converted.stdout).findViolations(parseRecords(first.stdout))).toEqual([]);
  });

  it('writes those that exist, with status 3 and the reason', async () => {
    const output = join(createTempDirectory(), 'few.jsonl');
    const { status, stderr } = await runCli(['generate', createTempFile('tiny.ttl', tiny), '-n', '50', '-o', output]);
    expect([status, parseRecords(readFileSync(output, 'utf8')).length]).toEqual([3, 2]);
    expect(stderr).toMatch(/Found 2 of the 50 .*no other question/);
  });

  it.each([
    ['a syntax error', 'bad.ttl', `${tiny}:Chile :capital .\n`, /bad\.ttl.*line 3/],
    ['an empty file', 'empty.ttl', '', /empty\.ttl/],
    ['a binary file', 'photo.ttl', Uint8Array.from({ length: 500 }, (_, i) => (i * 37) % 256), /photo\.ttl/],
    ['a cut-off file', 'cut.ttl.gz', gzipSync(tiny.repeat(50)).subarray(0, 60), /cut\.ttl\.gz/],
    ['a missing file', undefined, '', /nowhere\.ttl/],
  ])('names %s with status 2, and leaves the output as it was', async (_, name, content, message) => {
    const output = createTempFile('kept.jsonl', 'earlier work');
    const { status, stderr } = await runCli([
      'generate',
      name ? createTempFile(name, content) : 'nowhere.ttl',
      '-o',
      output,
    ]);
    expect([status, readFileSync(output, 'utf8'), readdirSync(dirname(output))]).toEqual([
      2,
      'earlier work',
      ['kept.jsonl'],
    ]);
    expect(stderr).toMatch(message);
    expect(stderr).not.toMatch(/\n\s+at /);
  });

  it.each([
    ['-n', 'many'],
    ['--hops', '9'],
    ['--difficulty', 'brutal'],
    ['--nonesuch', '1'],
  ])('gives status 2 for %s %s', async (...option) => {
    expect((await runCli(['generate', world, ...option])).status).toBe(2);
  });

  it('keeps formulas out of CSV', async () => {
    const graph = createTempFile('sums.ttl', `${tiny}:Lima <http://www.w3.org/2000/01/rdf-schema#label> "=SUM(A1)" .`);
    const cells = Papa.parse((await runCli(['generate', graph, '--format', 'csv'])).stdout).data.flat();
    expect(cells.some((cell) => cell.includes('=SUM(A1)'))).toBe(true);
    expect(cells.filter((cell) => /^[=+@]/.test(cell))).toEqual([]);
  });

  it('gives the same questions whichever way a table was saved', async () => {
    const rows = [
      ['Country', 'Capital', 'Population', 'Founded'],
      ['Peru', 'Lima', '34000000', '1821-07-28'],
      ['Chile', 'Santiago', '19600000', '1818-02-13'],
      ['Ghana', 'Accra', '33500000', '1957-03-16'],
    ];
    const saved = [
      rows.map((row) => row.join(',')).join('\n'),
      `\ufeffCountries of the world;;;\r\n;;;\r\n${rows.map((row, i) => (i ? row : row.map((cell) => cell.toUpperCase())).join(';').replace(/(\d{4})-(\d\d)-(\d\d)/, '$3.$2.$1')).join('\r\n')}\r\n;;;\r\n`,
    ];
    const [clean, messy] = await Promise.all(
      saved.map((text) => runCli(['generate', createTempFile('countries.csv', text), '-n', '12'])),
    );
    const questions = ({ stdout }) => parseRecords(stdout).map(({ question, answers }) => [question, answers]);
    expect(questions(clean)).toHaveLength(12);
    expect(questions(messy)).toEqual(questions(clean));
  });
});

describe('querist inspect', () => {
  it('shows a sample for each predicate, and writes a lexicon that generate takes, over no existing file', async () => {
    const lexicon = join(createTempDirectory(), 'lexicon.json');
    const { stdout } = await runCli(['inspect', world, '--write-lexicon', lexicon]);
    expect(stdout).toMatch(/capital \(\d+ facts.*\n\s+\S.*capital.*\?/);
    expect(stdout).toMatch(/Skipped:[\s\S]*it gives names/);
    expect((await runCli(['generate', world, '--lexicon', lexicon])).status).toBe(0);
    expect((await runCli(['inspect', world, '--write-lexicon', lexicon])).status).toBe(2);
  });
});
