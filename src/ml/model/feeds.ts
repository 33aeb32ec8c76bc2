// Builds the Transformer's input tensors.

import type { Random } from '../../common/index.ts';
import {
  buildLayoutFeeds,
  createCausalMask,
  type Feeds,
  getPaddedLength,
  listConsecutiveGroups,
  type Values,
} from '../nn/index.ts';
import type { EncodedExample, EncodedPrompt, ModelConfig } from './config.ts';
import { BOUNDARY, SLOTS } from './tokens.ts';

/** A token for the decoder to read. */
export interface DecoderToken {
  prompt: EncodedPrompt;
  token: string;
  position: number;
}

function toIntegerTensor(values: number[]): Values {
  return { data: new Int32Array(values), shape: [values.length] };
}

/** [rows, width], with ones in each row's listed columns. */
function toMultiHotTensor(rows: number[][], width: number): Values {
  const data = new Float32Array(rows.length * width);
  for (const [row, columns] of rows.entries()) for (const column of columns) data[row * width + column] = 1;
  return { data, shape: [rows.length, width] };
}

/** With `random`, word dropout applies. */
export function buildSourceFeeds(config: ModelConfig, prompts: EncodedPrompt[], random?: Random): Feeds {
  const { encoding, vocabularies, levels, settings } = config;
  const rows = prompts.flatMap((prompt) => prompt.rows);
  const feeds: Feeds = {
    ...buildLayoutFeeds('source', listConsecutiveGroups(prompts.map((prompt) => prompt.rows.length)), settings.heads),
    'source.marks': toMultiHotTensor(
      rows.map(({ marks }) => marks),
      encoding.markCount,
    ),
    'source.level': toMultiHotTensor(
      prompts.flatMap((prompt) => prompt.rows.map(() => [prompt.level])),
      levels.length,
    ),
  };
  for (const [column, kind] of encoding.columns.entries()) {
    const ids = rows.map(({ symbols, optional }) =>
      optional?.includes(column) && random?.chance(settings.wordDropout) ? 0 : vocabularies[kind].id(symbols[column]),
    );
    feeds[`source.ids.${column}`] = toIntegerTensor(ids);
  }
  return feeds;
}

/** `groups` holds the tokens of each prompt in the source layout. */
export function buildDecoderFeeds(config: ModelConfig, groups: DecoderToken[][], random?: Random): Feeds {
  const { encoding, vocabularies, settings } = config;
  const tokens = groups.flat();
  const isHidden = (token: string): boolean =>
    token !== BOUNDARY && !SLOTS.includes(token) && Boolean(random?.chance(settings.wordDropout / 2));
  const feeds: Feeds = {
    ...buildLayoutFeeds('target', listConsecutiveGroups(groups.map((group) => group.length)), settings.heads),
    'target.previous': toIntegerTensor(tokens.map(({ token }) => (isHidden(token) ? 0 : vocabularies.words.id(token)))),
    'target.position': toIntegerTensor(tokens.map(({ position }) => position)),
    'target.level': toIntegerTensor(tokens.map(({ prompt }) => prompt.level)),
  };
  if (encoding.copies) {
    const marks = tokens.map(({ prompt, token }) => prompt.rows.find(({ copy }) => copy === token)?.marks ?? []);
    feeds['target.marks'] = toMultiHotTensor(marks, encoding.markCount);
  }
  return feeds;
}

/** The inputs of `Transformer.computeLosses`. */
export function buildTrainingFeeds(config: ModelConfig, examples: EncodedExample[], random?: Random): Feeds {
  const { words } = config.vocabularies;
  const groups = examples.map((prompt) =>
    prompt.target.map((_, position) => ({ prompt, position, token: prompt.target[position - 1] ?? BOUNDARY })),
  );
  const next = examples.flatMap(({ target }) => target.map((token) => words.id(token)));
  const feeds: Feeds = {
    ...buildSourceFeeds(config, examples, random),
    ...buildDecoderFeeds(config, groups, random),
    'target.causal': createCausalMask(getPaddedLength(groups)),
    'target.next': toIntegerTensor(next),
  };
  if (config.encoding.copies) {
    const longest = getPaddedLength(examples.map(({ rows }) => rows));
    const copies = examples.flatMap(({ rows, target }) =>
      target.map((token) => [...rows.keys()].filter((row) => rows[row].copy === token)),
    );
    // The unknown token gets no credit where the word can be copied.
    const writes = copies.map((rows, index) => (next[index] === 0 && rows.length > 0 ? [] : [0]));
    feeds['target.copies'] = toMultiHotTensor(copies, longest);
    feeds['target.writes'] = toMultiHotTensor(writes, longest);
  }
  return feeds;
}
