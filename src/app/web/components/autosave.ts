import { type Signal, useSignal } from '@preact/signals';
import { useEffect, useRef } from 'preact/hooks';
import type { Action } from '../action.ts';

const DEBOUNCE_MS = 600;

/**
 * A field's props. Its text is saved after a pause in typing, on blur and on unmount. It follows `stored` unless it
 * holds text that is not saved yet.
 */
export function useAutosave(
  stored: string,
  action: Action,
  save: (text: string) => Promise<unknown> | undefined,
): { value: Signal<string>; onBlur(): void } {
  const value = useSignal(stored);
  const state = useRef({ savedText: stored, pendingCount: 0, save }).current;
  state.save = save;
  const flush = (): void => {
    const text = value.peek().trim();
    if (text === state.savedText) return;
    state.savedText = text;
    state.pendingCount++;
    void action.run(async () => state.save(text)).then(() => state.pendingCount--);
  };
  useEffect(() => {
    if (state.pendingCount || value.peek().trim() !== state.savedText || stored === state.savedText) return;
    state.savedText = stored;
    value.value = stored;
  }, [stored]);
  useEffect(() => {
    const timer = setTimeout(flush, DEBOUNCE_MS);
    return () => clearTimeout(timer);
  }, [value.value]);
  useEffect(() => flush, []);
  return { value, onBlur: flush };
}
