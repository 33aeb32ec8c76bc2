// Sets of integers as sorted arrays. The larger operand is searched, never scanned, so a hub costs only a logarithm.

export const EMPTY_SET: Uint32Array = new Uint32Array(0);

/** The first index in the sorted range `[start, end)` whose value is at least `value`. */
export function findLowerBound(values: ArrayLike<number>, start: number, end: number, value: number): number {
  let low = start;
  let high = end;
  while (low < high) {
    const middle = (low + high) >>> 1;
    if (values[middle] < value) low = middle + 1;
    else high = middle;
  }
  return low;
}

/** Several times faster than `Uint32Array.of`. */
export function createSingleton(member: number): Uint32Array {
  const set = new Uint32Array(1);
  set[0] = member;
  return set;
}

export function hasMember(set: Uint32Array, member: number): boolean {
  const index = findLowerBound(set, 0, set.length, member);
  return index < set.length && set[index] === member;
}

/** Returns `set` itself if every member passes. */
export function filterSet(set: Uint32Array, test: (member: number) => boolean): Uint32Array {
  const kept: number[] = [];
  for (let index = 0; index < set.length; index++) if (test(set[index])) kept.push(set[index]);
  return kept.length === set.length ? set : new Uint32Array(kept);
}

export function intersectSets(a: Uint32Array, b: Uint32Array): Uint32Array {
  if (a === b) return a;
  return a.length > b.length ? intersectSets(b, a) : filterSet(a, (member) => hasMember(b, member));
}

export function subtractSets(set: Uint32Array, excluded: Uint32Array): Uint32Array {
  return filterSet(set, (member) => !hasMember(excluded, member));
}

export function uniteSets(sets: readonly Uint32Array[]): Uint32Array {
  if (sets.length === 1) return sets[0];
  const members = new Uint32Array(sets.reduce((total, set) => total + set.length, 0));
  let size = 0;
  for (const set of sets) for (let index = 0; index < set.length; index++) members[size++] = set[index];
  members.sort();
  size = 0;
  for (let index = 0; index < members.length; index++)
    if (index === 0 || members[index] !== members[index - 1]) members[size++] = members[index];
  return size === members.length ? members : members.slice(0, size);
}

export function hasOverlap(a: Uint32Array, b: Uint32Array): boolean {
  if (a.length > b.length) return hasOverlap(b, a);
  for (let index = 0; index < a.length; index++) if (hasMember(b, a[index])) return true;
  return false;
}

export function isSubset(subset: Uint32Array, superset: Uint32Array): boolean {
  if (subset.length > superset.length) return false;
  for (let index = 0; index < subset.length; index++) if (!hasMember(superset, subset[index])) return false;
  return true;
}
