import { effect, type Signal, signal } from '@preact/signals';

/** The format's version is part of each key, so that another version's is never read. */
const PREFIX = 'querist.1.';

/** A signal that survives a reload. A browser may refuse storage, in which case it does not. */
export function createPersistedSignal<Value>(
  key: string,
  initial: Value,
  storage: 'localStorage' | 'sessionStorage' = 'localStorage',
): Signal<Value> {
  const persisted = signal(initial);
  try {
    persisted.value = JSON.parse(window[storage].getItem(PREFIX + key) ?? 'null') ?? initial;
  } catch {}
  effect(() => {
    const text = JSON.stringify(persisted.value ?? null);
    try {
      window[storage].setItem(PREFIX + key, text);
    } catch {}
  });
  return persisted;
}
