// V8 aborts with a native stack trace when its heap is exhausted, so long operations check the heap beforehand.
import { getHeapSpaceStatistics, getHeapStatistics } from 'node:v8';

const MB = 2 ** 20;
/** V8 collects garbage before the old generation reaches this share of its limit, unless most of it is live. */
const MAX_USED_SHARE = 0.9;

/** `heap_size_limit` includes the young generation, which matters only beside a small explicit limit. */
function getOldGenerationLimit(): number {
  const flags = `${process.env.NODE_OPTIONS} ${process.execArgv.join(' ')}`;
  const explicitLimit = [...flags.matchAll(/--max[-_]old[-_]space[-_]size=(\d+)/g)].at(-1)?.[1];
  return Number(explicitLimit) * MB || getHeapStatistics().heap_size_limit;
}

/** A message for the user if the heap is nearly exhausted. */
export function findHeapProblem(): string | undefined {
  const limit = getOldGenerationLimit();
  const used = getHeapSpaceStatistics()
    .filter(({ space_name }) => !space_name.startsWith('new_'))
    .reduce((sum, { space_used_size }) => sum + space_used_size, 0);
  if (used < MAX_USED_SHARE * limit) return undefined;
  const limitMb = Math.round(limit / MB);
  return (
    `out of memory: the heap limit is ${limitMb} MB. ` +
    `Raise it with NODE_OPTIONS=--max-old-space-size=${2 * limitMb}, or use a smaller input.`
  );
}
