import { expect, test } from 'vitest';
import { createTempDirectory } from '../support/index.ts';
import { runCapped, serveCapped } from './capped.ts';
import { CASES, HARMLESS, TRIPLE } from './cases.ts';

const HEAP_MB = 200;
const PEAK_MB = 400;
const once = ({ content, ...rest }) => {
  let made: unknown;
  return { ...rest, content: () => (made ??= content()) };
};
const cases = CASES.map(once);

// A process for each is slow, so the server's test alone tries the graphs that are only too deep or too wide.
const bombs = cases.filter(({ file, command }) => command || !/^(deep|wide|long|sparse|far-row)\./.test(file));

test.each(bombs)('the command line refuses $file', async (given) => {
  const { status, message, peakMegabytes } = await runCapped(given, createTempDirectory(), HEAP_MB);
  expect([status, message]).toEqual([2, expect.stringMatching(given.refusal)]);
  expect(peakMegabytes).toBeLessThan(PEAK_MB);
});

test.each(HARMLESS)('the command line reads $file', async (given) => {
  const { status, peakMegabytes } = await runCapped(given, createTempDirectory(), HEAP_MB);
  expect(status).toBe(0);
  expect(peakMegabytes).toBeLessThan(PEAK_MB);
});

test('the server refuses each of those graphs, and goes on', async () => {
  const server = await serveCapped(createTempDirectory(), HEAP_MB);
  try {
    for (const given of cases.filter(({ command }) => !command)) {
      expect(await server.upload(given), given.file).toEqual({
        status: expect.toBeOneOf([400, 413]),
        message: expect.stringMatching(given.refusal),
      });
    }
    expect((await server.upload({ file: 'sound.nt', content: () => TRIPLE })).status).toBe(200);
  } finally {
    const { status, peakMegabytes } = await server.stop();
    expect.soft(status).toBe(0);
    expect.soft(peakMegabytes).toBeLessThan(2 * PEAK_MB);
  }
});
