import { join } from 'node:path';
import { expect, test } from 'vitest';
import { loadProfile, sharedAnnotations } from '../../src/app/server/jobs/graphs.ts';
import { PROJECT_ROOT } from '../support/index.ts';

const createSource = (id: string) => ({
  id,
  data: join(PROJECT_ROOT, 'examples/landmarks.csv'),
  wording: {},
  settings: {},
});

test('a thread keeps the profiles of graphs whose jobs alternate', async () => {
  const first = await loadProfile(createSource('a'));
  await loadProfile(createSource('b'));
  expect((await loadProfile(createSource('a'))) === first).toBe(true);
});

test("a thread uses another thread's annotations instead of running the annotators", async () => {
  const { annotations } = (await loadProfile(createSource('a'))).resolvedOptions;
  sharedAnnotations.set(JSON.stringify(['c', {}, {}]), annotations);
  const reused = (await loadProfile(createSource('c'))).resolvedOptions.annotations;
  expect(annotations.length).toBeGreaterThan(0);
  expect(reused.map((layer) => annotations.includes(layer))).toEqual(annotations.map(() => true));
});
