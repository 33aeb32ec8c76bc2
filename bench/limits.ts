// Tries the limits in docs/limits.md, each in a process with caps on its heap and its time.
import { join } from 'node:path';
import { type Outcome, runCapped, serveCapped } from '../test/limits/capped.ts';
import { CASES, type Case, MB, parquet, TRIPLE, times, workbook } from '../test/limits/cases.ts';
import { type BenchContext, root } from './context.ts';

const WORLD = join(root, 'examples/world.ttl');
const EXAMPLE = '{"outSeq":"Who?","inGraph":{"g_adj":{"a":{"b":"p"}}}}\n';
const SMALL_HEAP_MB = 200;
/** Node's default heap limit on a machine with 16 GB or more, and a server job's. */
const FULL_HEAP_MB = 4096;

const createOptionCase = (command: string, refusal: RegExp): Case => ({
  file: 'a.nt',
  content: () => TRIPLE,
  command,
  refusal,
});
const createTable = (columns: number, rows: number): string =>
  `name${times(columns - 1, (at) => `,c${at}`)}\n${times(rows, (row) => `n${row}${times(columns - 1, (at) => `,${(row * at) % 997}`)}\n`)}`;
const createFilledFile = (start: string, padding: string, megabytes: number): Buffer =>
  Buffer.concat([Buffer.from(start), Buffer.alloc(megabytes * MB, padding)]);

const OTHER_LIMITS: Case[] = [
  createOptionCase('generate FILE -n 10000001', /count/),
  createOptionCase('generate FILE --hops 5', /hops/),
  createOptionCase('generate FILE --choices 11', /choices/),
  createOptionCase('generate FILE --max-answers 1001', /maxAnswers/),
  createOptionCase('generate FILE --threads 257', /1 to 256/),
  createOptionCase('generate FILE -n 65001 -o out.zip', /at most 65,000/),
  createOptionCase('explore FILE --search log:FILE --max-iterations 1000001', /maxIterations/),
  createOptionCase('ngram train FILE --order 9 -o out', /order/),
  createOptionCase('write FILE --beam 101', /100/),
  createOptionCase('write FILE --samples 2001', /2,?000/),
  {
    file: 'lexicon.json',
    content: () => JSON.stringify({ types: { a: 'a'.repeat(301) } }),
    command: `inspect ${WORLD} --lexicon FILE`,
    refusal: /line 1.*300/,
  },
  {
    file: 'replies.jsonl',
    content: () => JSON.stringify({ id: 'a', answer: 'a'.repeat(100_001) }),
    command: 'grade FILE FILE',
    refusal: /line 1.*100000/,
  },
  {
    file: 'seeds.txt',
    content: () => 'why '.repeat(101),
    command: 'explore --seeds FILE --search log:FILE',
    refusal: /400 characters/,
  },
  {
    file: 'long.rq',
    content: () => `SELECT${' '.repeat(20_000)}* {}`,
    command: 'write FILE',
    refusal: /20000 characters/,
  },
  {
    file: 'subgraph.nt',
    content: () => times(1001, (at) => `<x:a> <x:b> <x:c${at}> .\n`),
    command: 'write FILE',
    refusal: /1000 facts/,
  },
  {
    file: 'examples.json',
    content: () => EXAMPLE.replace('Who?', 'a '.repeat(2001)),
    command: 'evaluate FILE FILE',
    refusal: /2,?000 tokens/,
  },
  {
    file: 'vectors.txt',
    content: () => `a:${' 1'.repeat(4097)}\n`,
    command: 'classify FILE FILE --vectors FILE',
    refusal: /4,?096/,
  },
];

const LARGE: Case[] = [
  { file: 'line.nt', content: () => createFilledFile('<x:a> <x:b> "', 'a', 65), refusal: /line 1: .*64 MB/ },
  {
    file: 'line.jsonl',
    content: () => createFilledFile('', 'a', 65),
    command: 'export FILE',
    refusal: /line 1: .*64 MB/,
  },
  { file: 'line.ttl', content: () => createFilledFile('<x:a> <x:b> "', 'a', 501), refusal: /line 1: .*500 MB/ },
  { file: 'large.csv', content: () => createFilledFile('name,size\n', 'a,1\n', 501), refusal: /500 MB/ },
  {
    file: 'large.txt',
    content: () => createFilledFile('', `${'a'.repeat(999)}\n`, 501),
    command: 'explore --seeds FILE --search log:FILE',
    refusal: /500 MB/,
  },
  { file: 'piece.jsonld', content: () => `{"x:a":"${'a'.repeat(51 * MB)}"}`, refusal: /50 MB/ },
  { file: 'cells.csv', content: () => createTable(1000, 10_001), refusal: /10 million cells/ },
];

/** Each but the JSON-LD, whose library is slow, is a fifth of the most that its format may hold. Each gets a fifth of the heap. */
const WITHIN: Omit<Case, 'refusal'>[] = [
  { file: 'things.csv', content: () => createTable(10, 200_000) },
  {
    file: 'ragged.csv',
    content: () => `${createTable(10, 1000)}${times(199_000, (row) => `n, m${row}${',1'.repeat(9)}\n`)}`,
  },
  {
    file: 'span.xlsx',
    content: () => workbook({ sheet: (xml) => xml.replace(/r="(\w?)2"/g, 'r="$120000"').replace('B20000', 'GR20000') }),
  },
  {
    file: 'facts.parquet',
    content: () => {
      const createColumn = (prefix: string, distinct: number): string[] =>
        Array.from({ length: 1_330_000 }, (_, at) => `${prefix}${at % distinct}`);
      return parquet({
        subject: createColumn('thing ', 300_007),
        predicate: createColumn('link ', 23),
        object: createColumn('thing ', 99_991),
      });
    },
  },
  {
    file: 'facts.json',
    content: () =>
      times(
        1_330_000,
        (at) => `{"subject":"thing ${at % 300_007}","predicate":"link ${at % 23}","object":"thing ${at % 99_991}"}\n`,
      ),
  },
  {
    file: 'graph.jsonld',
    content: () =>
      `{"@context":{"@vocab":"x:"},"@graph":[${times(300_000, (at) => `{"@id":"x:t${at}","name":"thing ${at}","link":{"@id":"x:t${at % 991}"}},`)}{}]}`,
  },
];

export async function run({ scratch, report }: BenchContext): Promise<void> {
  async function timeCase(
    name: string,
    isRight: (outcome: Outcome) => boolean,
    work: () => Promise<Outcome>,
  ): Promise<void> {
    const outcome = await work();
    const verdict = isRight(outcome) ? 'as stated' : `NOT AS STATED (${outcome.message.trim().slice(0, 200)})`;
    report(
      name,
      `${verdict}: status ${outcome.status}, ${outcome.seconds.toFixed(1)} s, ${Math.round(outcome.peakMegabytes)} MB`,
    );
  }
  for (const [cases, heap] of [
    [[...CASES, ...OTHER_LIMITS], SMALL_HEAP_MB],
    [LARGE, FULL_HEAP_MB],
  ] as const) {
    for (const given of cases) {
      const isRefused = ({ status, message }: Outcome): boolean => status === 2 && given.refusal.test(message);
      await timeCase(given.command?.replace('FILE', given.file) ?? given.file, isRefused, () =>
        runCapped(given, scratch, heap),
      );
    }
  }
  for (const given of WITHIN)
    await timeCase(
      `${given.file}, within the limits`,
      ({ status }) => status === 0,
      () => runCapped(given, scratch, Math.round(FULL_HEAP_MB / 5)),
    );

  const server = await serveCapped(scratch, SMALL_HEAP_MB);
  const uploads = CASES.filter(({ command }) => !command);
  let refused = 0;
  for (const given of uploads) refused += Number(given.refusal.test((await server.upload(given)).message));
  await timeCase(
    `${refused} of ${uploads.length} uploads refused`,
    ({ status }) => status === 0 && refused === uploads.length,
    server.stop,
  );
}
