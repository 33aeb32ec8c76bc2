import { isDeepStrictEqual } from 'node:util';
import { InputError } from '../common/index.ts';
import { type Profile, type ProfileOptions, profileGraphAsync } from '../schema/index.ts';
import { fitFailureModel } from './difficulty/index.ts';
import type { GraphSource, RunContext, Source } from './run.ts';

/** Profiles a graph. A profile is made again only if `options` has another language or lexicon, or annotators. */
export async function prepareSource(source: Source, options: ProfileOptions): Promise<Profile | GraphSource> {
  if ('rounds' in source) return source;
  const { annotators, cacheDirectory, signal, onProgress, onNote } = options;
  const previous = 'predicates' in source ? source.options : {};
  const { lang = previous.lang, lexicon = previous.lexicon, annotations = previous.annotations } = options;
  const isUnchanged = lang === previous.lang && isDeepStrictEqual(lexicon, previous.lexicon) && !annotators?.length;
  if ('predicates' in source && isUnchanged) return source;
  const graph = 'predicates' in source ? source.graph : source;
  const environment = { cacheDirectory, signal, onProgress, onNote };
  return profileGraphAsync(graph, { lang, lexicon, annotators, annotations, ...environment });
}

/** As `prepareSource`, and completes the settings of `context` that depend on the profile. */
export async function prepareRun(source: Source, context: RunContext): Promise<Profile | GraphSource> {
  const prepared = await prepareSource(source, context);
  if (context.settings.questionType && !('predicates' in prepared))
    throw new InputError('Question types need a graph from files, since they are not verified on an endpoint.');
  if (!context.hardFor) return prepared;
  const { model, summary } = fitFailureModel('predicates' in prepared ? prepared : undefined, context.hardFor);
  context.settings.failureModel = model;
  context.onNote?.(summary);
  return prepared;
}
