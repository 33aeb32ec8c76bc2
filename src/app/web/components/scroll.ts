import type { RefObject } from 'preact';
import { useEffect, useRef } from 'preact/hooks';

/** On a phone, results start below their form. This scrolls to them each time that `cause` becomes something new. */
export function useScrollIntoView(cause: unknown): RefObject<HTMLDivElement | null> {
  const results = useRef<HTMLDivElement>(null);
  useEffect(() => {
    const top = results.current?.getBoundingClientRect().top ?? 0;
    if (cause && top > innerHeight * 0.75) results.current?.scrollIntoView();
  }, [cause]);
  return results;
}
