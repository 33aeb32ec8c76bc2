import { Command, InvalidArgumentError } from 'commander';
import { InputError, LEVELS, type Level, type Question } from '../../../common/index.ts';
import type { EntityRecord, Measurers, OnlineOptions } from '../../../training/difficulty/index.ts';
import { addGraphOptions, type GraphFlags } from '../graphs/input.ts';
import { openProfile } from '../graphs/profile-options.ts';
import { protectInputs } from '../protect-inputs.ts';
import { parseList, parseNumber, printNote, showProgress, writeOutput } from '../terminal.ts';
import { addOutputOptions, chooseFormat, type OutputFlags, parseNumbers } from './output.ts';
import { readSet } from './read-set.ts';

interface Source {
  name: string;
  url?: string;
}

interface Flags extends OutputFlags, GraphFlags {
  linker?: Source;
  hits?: Source;
  levels?: Level[];
  shares?: number[];
  thresholds?: number[];
  easy?: string;
  contact?: string;
  cache?: string | false;
  budget?: number;
}

/** Parses `name` or `name:URL`. */
function createSourceParser(form: RegExp, expected: string): (text: string) => Source {
  return (text) => {
    if (!form.test(text)) throw new InvalidArgumentError(`Expected ${expected}.`);
    const [name, url] = text.split(/:(.*)/s);
    return { name, url };
  };
}

function parseLevels(text: string): Level[] {
  const names = parseList({ 2: 'easy,hard', 3: LEVELS.join() }[text] ?? text);
  const levels = LEVELS.filter((level) => names.includes(level));
  if (levels.length < 2 || levels.join() !== names.join()) {
    throw new InvalidArgumentError('Expected 2, 3, or at least two of easy,medium,hard in that order.');
  }
  return levels;
}

async function loadSet(path: string): Promise<Question[]> {
  const questions: Question[] = [];
  for await (const question of readSet(path)) questions.push(question);
  return questions;
}

async function loadEntities(graphs: string[], questions: Question[], flags: Flags): Promise<Iterable<EntityRecord>> {
  const { entitiesOfGraph, collectItemEntities, toRatingItem } = await import('../../../training/difficulty/index.ts');
  if (graphs.length === 0) return collectItemEntities(questions.map(toRatingItem));
  return entitiesOfGraph(await openProfile(graphs, flags));
}

async function createOnlineMeasurers(flags: Flags, signal: AbortSignal): Promise<Partial<Measurers>> {
  const { mediaWikiCounter, spotlightLinker, tagmeLinker } = await import('../../../training/difficulty/index.ts');
  const { getDefaultCacheDirectory } = await import('../../../common/http/index.ts');
  const { linker, hits, contact, cache = getDefaultCacheDirectory(), budget } = flags;
  const options: OnlineOptions = { cacheFolder: cache || undefined, budget, signal };
  const online: Partial<Measurers> = {};
  if (linker?.name === 'spotlight') online.linker = spotlightLinker({ ...options, url: linker.url });
  if (linker?.name === 'tagme') {
    const token = process.env.TAGME_TOKEN;
    if (!token) throw new InputError('TAGME needs a token: put it in the environment variable TAGME_TOKEN.');
    online.linker = tagmeLinker({ ...options, url: linker.url, token });
  }
  if (hits && hits.name !== 'graph') online.hits = mediaWikiCounter({ ...options, url: hits.url, contact });
  if (hits?.name === 'wikipedia' && !contact)
    printNote('Without --contact, Wikipedia allows 10 requests a minute, not 200.');
  return online;
}

async function run(set: string, graphs: string[], flags: Flags): Promise<void> {
  const { output, title, shares, thresholds, easy } = flags;
  const format = chooseFormat(flags);
  await protectInputs([set, ...graphs, easy], output);
  const { offlineMeasurers, rateQuestions } = await import('../../../training/difficulty/index.ts');
  const { exportQuestions } = await import('../../../export/index.ts');
  const stop = new AbortController();
  const online = await createOnlineMeasurers(flags, stop.signal);
  const questions = await loadSet(set);
  const knownEasy = easy ? await loadSet(easy) : undefined;
  const offline = offlineMeasurers(online.linker && online.hits ? [] : await loadEntities(graphs, questions, flags));
  const isTwoWay = easy || shares?.length === 2 || thresholds?.length === 1;
  const levels = flags.levels ?? parseLevels(isTwoWay ? '2' : '3');
  const options = { ...offline, ...online, levels, shares, thresholds, knownEasy, onProgress: showProgress };
  // After one request fails, pending requests would keep the process alive.
  const rated = await rateQuestions(questions, options).finally(() => stop.abort());
  await writeOutput(output, exportQuestions(rated, format, { title, onNote: printNote }));
  printNote(
    levels.map((level) => `${rated.filter(({ difficulty }) => difficulty.level === level).length} ${level}`).join(', '),
  );
}

const LINKERS = 'graph, tagme[:URL] or spotlight[:URL]';
const COUNTERS = 'graph, wikipedia or mediawiki:URL';

export const rateCommand: Command = addGraphOptions(addOutputOptions(new Command('rate')))
  .description('rate a saved set again, with the difficulty estimator of Kumar et al.')
  .argument('<set>', 'JSON Lines from "querist generate"; - for standard input')
  .argument('[graph...]', "the set's graph; without it, only the set's own facts are known")
  .option(
    '--linker <source>',
    `links names: ${LINKERS} (default: graph)`,
    createSourceParser(/^(graph|(tagme|spotlight)(:.+)?)$/, LINKERS),
  )
  .option(
    '--hits <source>',
    `counts hits: ${COUNTERS} (default: graph)`,
    createSourceParser(/^(graph|wikipedia|mediawiki:.+)$/, COUNTERS),
  )
  .option('--levels <levels>', '2, 3 or a list such as easy,hard (default: 3)', parseLevels)
  .option('--shares <numbers>', "each level's share of the set (default: equal)", parseNumbers)
  .option('--thresholds <scores>', 'the highest score of each level but the last', parseNumbers)
  .option('--easy <set>', 'questions that you judge easy: their highest score divides easy from hard')
  .option('--contact <address>', 'your e-mail address or URL, sent to the wiki')
  .option('--cache <directory>', "where to keep services' replies (default: ~/.cache/querist/replies)")
  .option('--no-cache', 'keep no replies')
  .option('--budget <n>', 'the most requests to send to each service', parseNumber)
  .action(run);
