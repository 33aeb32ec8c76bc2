import type { SchemaAnnotator } from '../annotator.ts';
import { builtInAnnotator } from './built-in.ts';
import { embeddedAnnotator } from './embedded/index.ts';
import { headerAnnotator } from './headers.ts';
import { ruleAnnotator } from './rules.ts';

export { createReplyAnnotator, REPLY_ANNOTATOR_NAME } from './llm/reply-annotator.ts';
export { inferPhrasing } from './rules.ts';

/** They run in this order, after the caller's own, and are all synchronous. Precedence depends on `source` alone. */
export const DEFAULT_ANNOTATORS: SchemaAnnotator[] = [
  headerAnnotator,
  builtInAnnotator,
  embeddedAnnotator,
  ruleAnnotator,
];
