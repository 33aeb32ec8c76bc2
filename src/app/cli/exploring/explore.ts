import { access, constants } from 'node:fs/promises';
import { dirname, resolve } from 'node:path';
import { Command, InvalidArgumentError, Option } from 'commander';
import { InputError, parseOptions, ServiceError, toFileError } from '../../../common/index.ts';
import type {
  Exploration,
  ExploredQuestion,
  ExploreOptions,
  ModelChoice,
  SuggestionSource,
} from '../../../explore/index.ts';
import type { TableFormat } from '../../../export/index.ts';
import type { Profile } from '../../../schema/index.ts';
import { addGraphOptions, type GraphFlags } from '../graphs/input.ts';
import { openProfile } from '../graphs/profile-options.ts';
import { protectInputs } from '../protect-inputs.ts';
import { collectValues, parseNumber, printNote, showProgress, writeOutput } from '../terminal.ts';
import { addEmbeddingOptions } from './model-options.ts';
import { formatReadableLine, formatSummary } from './summary.ts';

interface Flags extends ExploreOptions, ModelChoice, GraphFlags {
  search: string[];
  seeds?: string;
  lexicon?: string;
  budget?: number;
  rate?: number;
  cache?: string | false;
  output?: string;
  rejected?: string;
  gaps?: string;
  report?: string;
}

const toJsonLines = (records: object[]): string[] => records.map((record) => `${JSON.stringify(record)}\n`);

function getTableFormat(path = ''): TableFormat | undefined {
  return /\.(csv|xlsx)$/i.exec(path)?.[1].toLowerCase() as TableFormat | undefined;
}

function parsePositive(text: string): number {
  if (parseNumber(text) <= 0) throw new InvalidArgumentError('Expected a number above 0.');
  return Number(text);
}

/** Runs before any request is sent. */
async function checkOutputs(graphs: string[], flags: Flags): Promise<void> {
  const logs = flags.search.flatMap((source) => /^log:(.+)/i.exec(source)?.[1] ?? []);
  const inputs = [...graphs, ...logs, flags.seeds, flags.lexicon, flags.vectors, flags.lm];
  const outputs = [flags.output, flags.rejected, flags.gaps, flags.report].filter((path) => path !== undefined);
  if (new Set(outputs.map((path) => resolve(path))).size < outputs.length) {
    throw new InputError('-o, --rejected, --gaps and --report each need a file of their own');
  }
  if (flags.report && !getTableFormat(flags.report))
    throw new InputError(`--report takes an .xlsx or .csv file, not ${flags.report}`);
  for (const path of outputs) {
    if (/\.(tsv|xls|ods|parquet|html|xml|md|gz|zip)$/i.test(path)) {
      throw new InputError(`${path}: explore writes .jsonl, .csv or .xlsx files`);
    }
    await protectInputs(inputs, path);
    await protectInputs(logs, dirname(path));
    await access(dirname(path), constants.X_OK).catch((error) => Promise.reject(toFileError(path, error)));
  }
}

async function openOptionalProfile(graphs: string[], flags: Flags): Promise<Profile | undefined> {
  if (graphs.length === 0) {
    if (!flags.seeds) throw new InputError('Name a graph, or a file of questions with --seeds');
    if (flags.lexicon || flags.gaps || flags.report)
      throw new InputError('--lexicon, --gaps and --report need a graph');
    return undefined;
  }
  return openProfile(graphs, flags);
}

async function openSources(
  { search, lang, rate, budget, cache }: Flags,
  concurrency: number,
): Promise<SuggestionSource[]> {
  const { openSource } = await import('../../../explore/index.ts');
  const { getDefaultCacheDirectory } = await import('../../../common/http/index.ts');
  const cacheFolder = cache === false ? undefined : (cache ?? getDefaultCacheDirectory());
  return Promise.all(search.map((source) => openSource(source, { lang, rate, budget, concurrency, cacheFolder })));
}

/** An exhausted budget is expected. Any other early stop is a failure, though its results are written. */
function reportEnd({ stoppedBy, failures }: Exploration, { cache }: Flags): void {
  const resume = cache === false ? '' : ' Run the same command again to resume; no finished request is repeated.';
  if (stoppedBy && stoppedBy.name !== 'BudgetSpentError') throw new ServiceError(`${stoppedBy.message}.${resume}`);
  if (stoppedBy) printNote(`${stoppedBy.message}.${resume}`);
  if (failures.length === 0) return;
  const [{ question, error }] = failures;
  throw new ServiceError(`${failures.length} of the searches failed, first "${question}": ${error.message}.${resume}`);
}

async function writeResults(questions: ExploredQuestion[], flags: Flags): Promise<void> {
  const { encodeQuestions, encodeReport, findGaps, sortByCount } = await import('../../../explore/index.ts');
  async function writeQuestions(path: string | undefined, isKept: boolean): Promise<void> {
    const selected = sortByCount(questions.filter(({ rejected }) => !rejected === isKept));
    const format = getTableFormat(path);
    if (format) return writeOutput(path, [await encodeQuestions(selected, format)]);
    return writeOutput(path, !path && process.stdout.isTTY ? selected.map(formatReadableLine) : toJsonLines(selected));
  }
  const [gapsFormat, reportFormat] = [flags.gaps, flags.report].map((path) => getTableFormat(path));
  if (flags.rejected) await writeQuestions(flags.rejected, false);
  if (flags.gaps)
    await writeOutput(
      flags.gaps,
      gapsFormat ? [await encodeReport(questions, gapsFormat, 'gap')] : toJsonLines(findGaps(questions)),
    );
  if (reportFormat) await writeOutput(flags.report, [await encodeReport(questions, reportFormat)]);
  if (flags.output || !flags.report) await writeQuestions(flags.output, true);
}

async function run(graphs: string[], flags: Flags): Promise<void> {
  const { explore, exploreOptionsSchema, groupQuestions, loadModels, readQueries, computeThresholds } = await import(
    '../../../explore/index.ts'
  );
  const options = parseOptions(exploreOptionsSchema.strip(), flags);
  await checkOutputs(graphs, flags);
  const profile = await openOptionalProfile(graphs, flags);
  const seeds = flags.seeds ? await readQueries(flags.seeds) : undefined;
  const sources = await openSources(flags, options.concurrency);
  const models = await loadModels(flags);
  const result = await explore({ profile, seeds, sources, models, onProgress: showProgress }, options);
  const { questions, searches, stoppedBy, failures } = result;
  // A source that never answered must not replace an earlier run's results with bare seeds.
  const failure = stoppedBy ?? failures[0]?.error;
  if (failure && searches === 0 && !questions.some(({ found }) => found)) throw failure;

  await writeResults(questions, flags);
  printNote(
    formatSummary(
      result,
      groupQuestions(questions),
      options.filter && !options.top ? computeThresholds(result.thresholds, options) : undefined,
    ),
  );
  reportEnd(result, flags);
}

const command = new Command('explore')
  .description('find the questions that people really ask about a graph, and answer those that it can')
  .argument('[graph...]', 'gives the seeds, and the answers')
  .requiredOption(
    '--search <source>',
    'log:FILE, opensearch:URL, searxng:URL, serpapi, serper or brave; may be repeated',
    collectValues,
  )
  .option('--seeds <file>', "one question a line, in place of the graph's")
  .option('--lexicon <file>', 'templates and wording for the predicates')
  .option('--lang <tag>', 'the language of names and questions (default: en)')
  .option('--max-seeds <n>', 'the most seeds to draw from the graph (default: 500)', parseNumber)
  .option('--seed <n>', 'decides which facts give those seeds (default: 1)', parseNumber)
  .option('-o, --output <file>', 'the kept questions, most asked first: .jsonl, .csv or .xlsx')
  .option('--report <file>', 'all that was asked, grouped and counted: .xlsx or .csv')
  .option('--rejected <file>', 'the others, each with its reason')
  .option('--gaps <file>', 'the relevant questions that the graph does not answer')
  .optionsGroup('Searching:')
  .option('--max-iterations <n>', 'how many questions to search for (default: 1000)', parseNumber)
  .addOption(new Option('--order <order>', 'oldest or most relevant next').choices(['breadth-first', 'best-first']))
  .option('--budget <n>', 'the most requests to send to each service in this run', parsePositive)
  .option('--rate <n>', 'requests a second (default: 1 to 10, by service)', parsePositive)
  .option('--concurrency <n>', 'requests in flight (default: 4)', parseNumber)
  .option('--cache <directory>', 'where replies are kept, so that a run can resume (default: ~/.cache/querist/replies)')
  .option('--no-cache', 'neither read nor keep replies')
  .optionsGroup('Selecting:')
  .option('--no-filter', 'keep everything that was found')
  .option('--found-only', 'leave out the seeds that no source suggested')
  .option('--min-relevance <n>', 'from -1 to 1 (default: calibrated)', parseNumber)
  .option('--min-unlinked-relevance <n>', 'the same, for a question that names nothing in the graph', parseNumber)
  .option('--min-fluency <n>', 'a probability, or a log probability a word (default: calibrated)', parseNumber)
  .option('--top <k>', 'keep the best k, in place of the calibrated thresholds', parseNumber)
  .addOption(new Option('--rank-by <score>', 'what --top goes by').choices(['both', 'fluency', 'relevance']))
  .addOption(new Option('--fluency <scorer>', "ngram is the paper's score").choices(['classifier', 'ngram']))
  .option('--lm <file>', 'an n-gram model in ARPA form, for fluency')
  .action(run);

export const exploreCommand: Command = addGraphOptions(addEmbeddingOptions(command));
