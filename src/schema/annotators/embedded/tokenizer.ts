import { readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { memoize, resolvePackagePath } from '../../../common/index.ts';

/** Texts, each with the number of tokens that it is truncated to. */
export type Segment = [text: string, maxTokens: number][];

export const MODEL_DIRECTORY = resolvePackagePath('assets/annotator');
const [CLS_ID, SEP_ID] = [101, 102];

let tokenizeWord: ((word: string) => number[]) | undefined;

function loadTokenizer(): (word: string) => number[] {
  const { Tokenizer }: typeof import('@huggingface/tokenizers') = createRequire(import.meta.url)(
    '@huggingface/tokenizers',
  );
  const definition = JSON.parse(readFileSync(`${MODEL_DIRECTORY}/tokenizer.json`, 'utf8'));
  // Without added tokens, a cell that reads "[SEP]" is plain text.
  const tokenizer = new Tokenizer({ ...definition, added_tokens: [] }, {});
  return memoize((word: string) => tokenizer.encode(word, { add_special_tokens: false }).ids);
}

export function tokenizeSegment(segment: Segment): number[] {
  tokenizeWord ??= loadTokenizer();
  const tokenize = tokenizeWord;
  return segment.flatMap(([text, maxTokens]) =>
    text
      .split(/\s+/, maxTokens + 1)
      .flatMap((word) => (word ? tokenize(word) : []))
      .slice(0, maxTokens),
  );
}

export function tokenizeInput(segments: Segment[]): number[] {
  return [CLS_ID, ...segments.flatMap((segment) => [...tokenizeSegment(segment), SEP_ID])];
}
