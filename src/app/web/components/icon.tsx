import type { VNode } from 'preact';

const PATHS = {
  check: 'm5 12.5 4.5 4.5L19 7.5',
  cross: 'm6.5 6.5 11 11m0-11-11 11',
  pencil: 'm4 20 1-4L16.5 4.5l3 3L8 19zM14 7l3 3',
  again: 'M19.5 9A8 8 0 0 0 5 8.5M4.5 15A8 8 0 0 0 19 15.5M20 4v5h-5M4 20v-5h5',
  swap: 'M4 8h15m-4-4 4 4-4 4M20 16H5m4-4-4 4 4 4',
  up: 'M12 15V4m-4.5 4.5L12 4l4.5 4.5M4 15v4h16v-4',
  down: 'M12 4v11m-4.5-4.5L12 15l4.5-4.5M4 16v4h16v-4',
  next: 'M5 12h14m-5.5-5.5L19 12l-5.5 5.5',
  back: 'M19 12H5m5.5-5.5L5 12l5.5 5.5',
  bin: 'M4 7h16M9 7V4h6v3M6.5 7l1 13h9l1-13',
  theme: 'M12 3.5a8.5 8.5 0 1 0 0 17 8.5 8.5 0 0 0 0-17zm0 0v17m0-12.5 4-3m-4 7.5L19 7.5M12 17l8-5.5',
};

export function Icon({ name }: { name: keyof typeof PATHS }): VNode {
  return (
    <svg class="icon" viewBox="0 0 24 24" aria-hidden="true">
      <path d={PATHS[name]} />
    </svg>
  );
}
