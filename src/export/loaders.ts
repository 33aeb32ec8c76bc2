import type { Exporter } from './exporter.ts';
import type { Format } from './registry.ts';

export const LOADERS: Record<Format, () => Promise<{ exporter: Exporter }>> = {
  jsonl: () => import('./formats/jsonl.ts'),
  csv: () => import('./formats/csv.ts'),
  text: () => import('./formats/text.ts'),
  html: () => import('./formats/html.ts'),
  xlsx: () => import('./formats/xlsx.ts'),
  moodle: () => import('./formats/moodle.ts'),
  gift: () => import('./formats/gift.ts'),
  qti: () => import('./formats/qti.ts'),
  canvas: () => import('./formats/canvas.ts'),
  kahoot: () => import('./formats/kahoot.ts'),
  docx: () => import('./formats/docx.ts'),
  anki: () => import('./formats/anki.ts'),
  qald: () => import('./formats/qald.ts'),
  ragas: () => import('./formats/ragas.ts'),
  promptfoo: () => import('./formats/promptfoo.ts'),
  deepeval: () => import('./formats/deepeval.ts'),
  inspect: () => import('./formats/inspect.ts'),
  chat: () => import('./formats/chat.ts'),
  parquet: () => import('./formats/parquet.ts'),
};
