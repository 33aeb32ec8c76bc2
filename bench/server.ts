// The latency of the server and the page during a long job, on a synthetic graph with enough questions.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import { setTimeout as sleep } from 'node:timers/promises';
import { chromium, type Page } from 'playwright-core';
import { Random } from '../src/common/index.ts';
import { chromiumPath } from '../test/web/chromium.ts';
import { type BenchContext, program } from './context.ts';

function createSyntheticTable(): string {
  const random = new Random(1);
  const createWord = (): string =>
    Array.from({ length: 4 }, () => random.pick('bdfgklmnprstv') + random.pick('aeiou')).join('');
  const createNames = (count: number): string[] =>
    Array.from({ length: count }, () => createWord().replace(/./, (first) => first.toUpperCase()));
  const people = createNames(30_000);
  const pools = [createNames(8000), createNames(8000), people];
  const rows = people.map((name) => [name, ...pools.map((pool) => random.pick(pool)), 1900 + random.below(100)]);
  return ['person,birthplace,employer,teacher,birth year', ...rows].join('\n');
}

function formatPercentiles(times: number[]): string {
  const sorted = times.toSorted((a, b) => a - b);
  const getPercentile = (share: number): string => sorted[Math.ceil(share * sorted.length) - 1].toFixed(0);
  return `median ${getPercentile(0.5)} ms, 99th percentile ${getPercentile(0.99)} ms, worst ${getPercentile(1)} ms, of ${sorted.length}`;
}

async function measureLatency(work: () => Promise<unknown>): Promise<number> {
  const started = performance.now();
  await work();
  return performance.now() - started;
}

/** Linux counts these in hundredths of a second. */
function readCpuSeconds(pid?: number): number {
  const fields = readFileSync(`/proc/${pid}/stat`, 'utf8').split(') ')[1].split(' ');
  return (Number(fields[11]) + Number(fields[12])) / 100;
}

async function measureApi({ report, scratch }: BenchContext, url: string, pid?: number): Promise<void> {
  const output = join(scratch, 'questions.jsonl');
  // The job's client is another process, so that reading its answer does not delay the timed requests.
  const startJob = (count: number): ReturnType<typeof spawn> =>
    spawn('curl', [
      '-s',
      '-o',
      output,
      '-H',
      'Accept: application/x-ndjson',
      '-d',
      JSON.stringify({ count }),
      `${url}/api/generate`,
    ]);
  const paths = ['/api/status', '/', '/api/sets', '/api/graphs'];
  const probeWhile = async (isRunning: (done: number) => boolean): Promise<number[]> => {
    const times: number[] = [];
    while (isRunning(times.length)) {
      times.push(await measureLatency(async () => (await fetch(url + paths[times.length % paths.length])).text()));
      await sleep(10);
    }
    return times;
  };
  const requestTwentyQuestions = async (): Promise<string> =>
    (await fetch(`${url}/api/generate`, { method: 'POST' })).text();
  await requestTwentyQuestions();
  report('other requests, with no job', formatPercentiles(await probeWhile((done) => done < 300)));
  const job = startJob(100_000);
  report('other requests, during a job', formatPercentiles(await probeWhile(() => job.exitCode === null)));
  report('questions that the job wrote', String(readFileSync(output, 'utf8').match(/^\{"id"/gm)?.length));

  const abandoned = startJob(1_000_000);
  const sampleCpuUsage = async (): Promise<string> => {
    const before = readCpuSeconds(pid);
    await sleep(1000);
    return `${(readCpuSeconds(pid) - before).toFixed(2)} s`;
  };
  await sleep(2000);
  await requestTwentyQuestions();
  const small: number[] = [];
  while (small.length < 30) small.push(await measureLatency(requestTwentyQuestions));
  report('jobs of 20 questions, during a job', formatPercentiles(small));
  const busy = await sampleCpuUsage();
  abandoned.kill();
  await sleep(500);
  report(
    "the server's CPU time in one second: during a job, and 0.5 s after its client left",
    `${busy}, ${await sampleCpuUsage()}`,
  );
}

/** From the event to the end of the next frame, timed inside the page. */
function timeInPage(page: Page, action: string): Promise<number> {
  return page.evaluate(`(async () => {
    const started = performance.now();
    ${action};
    await new Promise((resolve) => requestAnimationFrame(() => setTimeout(resolve)));
    return performance.now() - started;
  })()`);
}

async function measurePage({ report }: BenchContext, url: string): Promise<void> {
  const browser = await chromium.launch({ executablePath: chromiumPath });
  try {
    const page = await browser.newPage();
    page.setDefaultTimeout(300_000);
    await page.goto(`${url}/#/generate`);
    await page.getByLabel('How many').fill('10000');
    await page.evaluate(
      'window.frameTimes = []; (function tick(now) { if (now) frameTimes.push(now); requestAnimationFrame(tick); })()',
    );
    await page.getByRole('button', { name: 'Generate' }).click();
    await page.getByText('Saved as').waitFor();
    const frames: number[] = await page.evaluate('frameTimes');
    report('questions on the page', String(await page.locator('h2.large').textContent()));
    report(
      'time between frames, as they stream in',
      formatPercentiles(frames.slice(1).map((time, i) => time - frames[i])),
    );

    await page.goto(`${url}/#/review`);
    const reloaded = await measureLatency(() => page.reload().then(() => page.getByLabel('Search').waitFor()));
    report('reloading the review', `${reloaded.toFixed(0)} ms`);
    const devtools = await page.context().newCDPSession(page);
    await devtools.send('Performance.enable', { timeDomain: 'threadTicks' });
    const readCpuMs = async (): Promise<number> =>
      1000 *
      Number(
        (await devtools.send('Performance.getMetrics')).metrics.find(({ name }) => name === 'TaskDuration')?.value,
      );
    const atStart = await readCpuMs();
    const [turns, keys]: number[][] = [[], []];
    while (turns.length < 30)
      turns.push(await timeInPage(page, `document.querySelector('[aria-label="Next page"]').click()`));
    const afterTurns = await readCpuMs();
    const phrase = 'the birthplace of the teacher';
    while (keys.length < phrase.length) {
      const box = `Object.assign(document.querySelector('[type=search]'), { value: '${phrase.slice(0, keys.length + 1)}' })`;
      keys.push(await timeInPage(page, `${box}.dispatchEvent(new Event('input'))`));
    }
    report(
      'turning a page',
      `${formatPercentiles(turns)}; ${((afterTurns - atStart) / turns.length).toFixed(0)} ms of CPU each`,
    );
    report(
      'a keystroke in the search',
      `${formatPercentiles(keys)}; ${(((await readCpuMs()) - afterTurns) / keys.length).toFixed(0)} ms of CPU each`,
    );
  } finally {
    await browser.close();
  }
}

export async function run(context: BenchContext): Promise<void> {
  const graph = join(context.scratch, 'people.csv');
  writeFileSync(graph, createSyntheticTable());
  const args = [program, 'serve', graph, '--port', '0', '--data', join(context.scratch, 'data')];
  const server = spawn(process.execPath, args, { stdio: ['ignore', 'pipe', 'ignore'] });
  try {
    const [url] = await once(createInterface(server.stdout), 'line');
    await measureApi(context, url, server.pid);
    await measurePage(context, url);
  } finally {
    server.kill();
  }
}
