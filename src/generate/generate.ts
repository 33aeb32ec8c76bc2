import {
  type GenerateOptions,
  generateOptionsSchema,
  InputError,
  parseOptions,
  type Question,
  type Settings,
} from '../common/index.ts';
import { parseQuestionJson } from './candidate.ts';
import { IdSet } from './id-set.ts';
import { toGraphSource } from './memory-source.ts';
import { prepareRun } from './prepare-source.ts';
import { resolveQuestionType } from './question-types/index.ts';
import type { RunContext, RunOptions, Source } from './run.ts';

const MAX_THREADS = 256;

export function createRunContext(options: GenerateOptions & RunOptions): RunContext {
  const { lang, lexicon, annotators, annotations, cacheDirectory, onNote, ...runOptions } = options;
  const profileOptions = { lang, lexicon, annotators, annotations, cacheDirectory, onNote };
  const { signal, onProgress, exclude, threads, crew, model, hardFor, ...rest } = runOptions;
  const settings: Settings = parseOptions(generateOptionsSchema, rest);
  if (model !== undefined) {
    if (settings.writer !== 'auto' && settings.writer !== 'neural')
      throw new InputError(`The ${settings.writer} writer takes no model. Leave out one of the two.`);
    Object.assign(settings, { writer: 'neural', model });
  }
  resolveQuestionType(settings);
  if (settings.paired && settings.difficulty)
    throw new InputError('Paired questions are at two levels each, so they take no difficulty.');
  if (settings.paired && settings.count % 2)
    throw new InputError(`Paired questions come in twos, so the count must be even, not ${settings.count}.`);
  if (settings.paired && settings.cover) throw new InputError('The options paired and cover cannot be combined.');
  if (threads !== undefined && !(Number.isInteger(threads) && threads >= 1 && threads <= MAX_THREADS))
    throw new InputError(`Option threads: expected a whole number from 1 to ${MAX_THREADS}`);
  signal?.throwIfAborted();
  const excluded = new IdSet([...(exclude ?? []), ...(hardFor ?? []).map(({ question }) => question.id)]);
  return { settings, excluded, hardFor, signal, onProgress, threads, crew, ...profileOptions };
}

/**
 * Questions from a graph, from its profile, which several runs can share, or from an endpoint.
 * If fewer exist than were asked for, it yields those and then throws a TooFewQuestionsError.
 *
 * @example
 * for await (const { question } of generate(await readGraph('films.ttl'), { count: 10 })) console.log(question);
 */
export async function* generate(source: Source, options: GenerateOptions & RunOptions = {}): AsyncGenerator<Question> {
  for await (const lines of generateLines(source, options)) {
    for (const line of lines) {
      options.signal?.throwIfAborted();
      yield parseQuestionJson(line);
    }
  }
}

/** As `generate`, but a batch at a time, and with each question as JSON. */
export async function* generateLines(
  source: Source,
  options: GenerateOptions & RunOptions = {},
): AsyncGenerator<string[]> {
  const context = createRunContext(options);
  for await (const { lines } of toGraphSource(await prepareRun(source, context)).rounds(context)) yield lines;
}
