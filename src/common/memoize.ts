const MAX_CACHE_SIZE = 500_000;

/** Caches a pure function's results. The cache is cleared when it reaches `limit` entries, so its memory is bounded. */
export function memoize<Key, Value>(compute: (key: Key) => Value, limit = MAX_CACHE_SIZE): (key: Key) => Value {
  const cache = new Map<Key, Value>();
  return (key) => {
    const found = cache.get(key);
    if (found !== undefined || cache.has(key)) return found as Value;
    if (cache.size >= limit) cache.clear();
    const value = compute(key);
    cache.set(key, value);
    return value;
  };
}

/** As `memoize`, for keys that are integers below `size`. An array is several times as fast as a Map. */
export function memoizeById<Value>(size: number, compute: (id: number) => Value): (id: number) => Value {
  if (size > MAX_CACHE_SIZE) return memoize(compute);
  // A value's index, plus one. Unlike an array of the values themselves, this gives the garbage collector no work.
  const indices = new Uint32Array(size);
  const values: Value[] = [];
  return (id) => {
    indices[id] ||= values.push(compute(id));
    return values[indices[id] - 1];
  };
}

/** As `memoize`, but a result is retained only as long as its key is. */
export function memoizeWeakly<Key extends object, Value extends object | boolean | number>(
  compute: (key: Key) => Value,
): (key: Key) => Value {
  const cache = new WeakMap<Key, Value>();
  // `getOrInsertComputed` alone is a call into V8's runtime, several times slower than a hit in `get`.
  return (key) => cache.get(key) ?? cache.getOrInsertComputed(key, compute);
}

/** Uses `cache` as an LRU cache: makes `key` its newest entry, and evicts the oldest beyond `maxSize`. */
export function setMostRecent<Key, Value>(cache: Map<Key, Value>, key: Key, value: Value, maxSize: number): void {
  cache.delete(key);
  cache.set(key, value);
  if (cache.size > maxSize) cache.delete(cache.keys().next().value as Key);
}
