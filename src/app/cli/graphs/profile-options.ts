import { join } from 'node:path';
import { type Command, Option } from 'commander';
import { getCacheDirectory, InputError } from '../../../common/index.ts';
import type { Profile, ProfileOptions } from '../../../schema/index.ts';
import { parseNumber, printNote, showProgress } from '../terminal.ts';
import { addGraphOptions, type GraphFlags, openGraph } from './input.ts';

export interface ProfileFlags extends GraphFlags {
  lang?: string;
  lexicon?: string;
  llm?: string;
  llmModel?: string;
  llmTimeout?: number;
}

/** Adds the options that say how to read a graph and what its terms mean. */
export function addProfileOptions(command: Command): Command {
  const options = [
    new Option('--lang <tag>', 'the language of names, and of questions if the labels are in it (default: en)'),
    new Option('--lexicon <file>', "your own wording, units, names and skips, or a model's reply to --write-prompt"),
    new Option('--llm <url>', 'an OpenAI-compatible server that words the columns (key: QUERIST_LLM_KEY)'),
    new Option('--llm-model <name>', "the server's model"),
    new Option('--llm-timeout <seconds>', 'for one request (default: 300)').argParser(parseNumber),
  ];
  for (const option of options) command.addOption(option.helpGroup('Reading the graph:'));
  return addGraphOptions(command);
}

export async function readProfileOptions(flags: ProfileFlags): Promise<ProfileOptions> {
  const { llm: url, llmModel: model, llmTimeout } = flags;
  if (url === undefined && (model ?? llmTimeout) !== undefined)
    throw new InputError("--llm-model and --llm-timeout need --llm, the server's URL.");
  if (llmTimeout !== undefined && !(llmTimeout > 0 && llmTimeout <= 86_400))
    throw new InputError(`--llm-timeout must be above 0 and at most 86400 seconds, not ${llmTimeout}.`);
  const { createLlmAnnotator, readLexicon } = await import('../../../schema/index.ts');
  const timeoutMs = llmTimeout && llmTimeout * 1000;
  const key = process.env.QUERIST_LLM_KEY;
  return {
    lang: flags.lang,
    lexicon: flags.lexicon ? await readLexicon(flags.lexicon) : undefined,
    annotators: url === undefined ? [] : [createLlmAnnotator({ url, model, key, timeoutMs })],
    cacheDirectory: join(getCacheDirectory(), 'annotations'),
    onNote: printNote,
    onProgress: showProgress,
  };
}

export async function openProfile(paths: string[], flags: ProfileFlags): Promise<Profile> {
  const { profileGraphAsync } = await import('../../../schema/index.ts');
  const options = await readProfileOptions(flags);
  return profileGraphAsync(await openGraph(paths, flags), options);
}
