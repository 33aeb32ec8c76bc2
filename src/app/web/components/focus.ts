import type { RefObject } from 'preact';
import { useLayoutEffect, useRef } from 'preact/hooks';

const CONTROLS = '[data-first], input, textarea';

/** Moves the focus into an element when it appears, and back to where it was when the element goes. */
export function useFocusWithin<Within extends HTMLElement>(): RefObject<Within | null> {
  const within = useRef<Within>(null);
  useLayoutEffect(() => {
    const before = document.activeElement as HTMLElement | null;
    within.current?.querySelector<HTMLElement>(CONTROLS)?.focus();
    return () => before?.focus({ preventScroll: true });
  }, []);
  return within;
}
