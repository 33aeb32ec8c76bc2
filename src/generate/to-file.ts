import { createWriteStream } from 'node:fs';
import { chmod, realpath, rename, stat, truncate } from 'node:fs/promises';
import { buffer } from 'node:stream/consumers';
import { pipeline } from 'node:stream/promises';
import {
  type GenerateOptions,
  InputError,
  isDiskFullError,
  type Question,
  readJsonLines,
  TooFewQuestionsError,
  toWriteError,
} from '../common/index.ts';
import {
  checkFormat,
  type ExportOptions,
  exportQuestions,
  FORMAT_INFO,
  type Format,
  formatForPath,
} from '../export/index.ts';
import { encodeJsonLines, parseQuestionJson } from './candidate.ts';
import { CHECKPOINT_VERSION, CheckpointDirectory, type RunIdentity } from './checkpoint-directory.ts';
import { createPassageLookup } from './corpus/index.ts';
import { createRunContext } from './generate.ts';
import { toGraphSource } from './memory-source.ts';
import { prepareRun } from './prepare-source.ts';
import type { Round, RunOptions, Source } from './run.ts';
import { computeRunIdentity, findIdentityChanges } from './run-identity.ts';

export interface FileOptions {
  /** By default, inferred from the file's extension. */
  format?: Format;
  /** Refuse to replace an unfinished run that differs. An identical run resumes in any case. */
  resume?: boolean;
  /** Receives a message when an unfinished run is resumed, replaced or kept. */
  onNote?: (message: string) => void;
}

async function resumeOrStartRun(
  directory: CheckpointDirectory,
  identity: RunIdentity,
  { resume, onNote }: FileOptions,
): Promise<void> {
  const header = await directory.readHeader();
  const changes = header && findIdentityChanges(header, identity);
  if (changes?.length === 0) {
    if (header?.version !== CHECKPOINT_VERSION) await directory.migrateJournal(identity);
    return onNote?.(`Going on with the unfinished run in ${directory.path}.`);
  }
  if (changes && resume) {
    throw new InputError(
      `Cannot resume the run in ${directory.path}. Changed since it began: ${changes.join(', ')}. ` +
        'Run it as it was, or leave out --resume to start afresh.',
    );
  }
  if (changes) onNote?.(`Starting afresh: the unfinished run in ${directory.path} differs in ${changes.join(', ')}.`);
  else if (resume) onNote?.('There is no unfinished run to resume, so this one starts from the beginning.');
  await directory.startRun(identity);
}

async function encodeRound(lines: string[], format: Format, options: ExportOptions): Promise<Buffer> {
  return format === 'jsonl'
    ? encodeJsonLines(lines)
    : buffer(exportQuestions(lines.map(parseQuestionJson), format, options));
}

/** Returns the TooFewQuestionsError that ended the run, if it produced any question. */
async function writeRounds(
  rounds: AsyncIterable<Round>,
  directory: CheckpointDirectory,
  format: Format,
  options: ExportOptions,
): Promise<Error | undefined> {
  let headerLine: string | undefined;
  let pendingWrite: Promise<void> | undefined;
  try {
    for await (const { lines, checkpoint } of rounds) {
      await pendingWrite;
      const continued = directory.byteCount > 0;
      if (continued && (format === 'csv' || format === 'anki')) headerLine ??= await directory.readFirstOutputLine();
      // The next round is generated during this write. A rejection is handled at the next `await pendingWrite`.
      pendingWrite = directory.appendRound(
        await encodeRound(lines, format, { ...options, continued, headerLine }),
        checkpoint,
      );
      pendingWrite.catch(() => {});
    }
    return undefined;
  } catch (error) {
    if (error instanceof TooFewQuestionsError && error.found) return error;
    throw error;
  } finally {
    await pendingWrite;
  }
}

/** Returns the path of the finished file inside `directory`. */
async function finalizeOutput(
  directory: CheckpointDirectory,
  format: Format,
  options: ExportOptions,
  signal?: AbortSignal,
): Promise<string> {
  const { questionsFile, outputFile } = directory;
  await truncate(questionsFile, directory.byteCount);
  if (FORMAT_INFO[format].appendable) return questionsFile;
  async function* readSavedQuestions(): AsyncGenerator<Question> {
    for await (const { value } of readJsonLines(questionsFile)) yield value as Question;
  }
  await pipeline(exportQuestions(readSavedQuestions(), format, options), createWriteStream(outputFile), { signal });
  return outputFile;
}

/**
 * Writes a run to a file, which is replaced only when the run is complete. Until then the questions and checkpoints go
 * to the directory `PATH.partial`, from which an interrupted run resumes and produces the same bytes.
 *
 * @example
 * await generateToFile(await readGraph('films.ttl'), 'questions.jsonl', { count: 1_000_000, resume: true });
 */
export async function generateToFile(
  source: Source,
  path: string,
  options: GenerateOptions & RunOptions & FileOptions = {},
): Promise<void> {
  const { format = formatForPath(path) ?? 'jsonl', resume, onNote, ...runOptions } = options;
  const context = createRunContext(runOptions);
  checkFormat(format, context.settings.count);
  const existing = await stat(path).catch(() => undefined);
  if (existing && !existing.isFile()) throw new InputError(`${path}: this is not a file. Name another output.`);
  const target = existing ? await realpath(path) : path;
  // The file that is being replaced may be private.
  using directory = await CheckpointDirectory.open(`${target}.partial`, existing ? 0o700 : 0o777).catch((error) => {
    throw error instanceof InputError ? error : toWriteError(path, error);
  });
  const isNew = !(await directory.readHeader());

  let shortfall: Error | undefined;
  try {
    const prepared = await prepareRun(source, { ...context, onNote });
    await resumeOrStartRun(directory, await computeRunIdentity(prepared, context, format), { resume, onNote });
    const rounds = toGraphSource(prepared).rounds({
      ...context,
      onNote,
      checkpointDirectory: directory.path,
      savedCheckpoints: directory.readCheckpoints(),
    });
    const exportOptions = { getPassage: 'predicates' in prepared ? createPassageLookup(prepared) : undefined, onNote };
    shortfall = await writeRounds(rounds, directory, FORMAT_INFO[format].appendable ? format : 'jsonl', exportOptions);
    const finishedFile = await finalizeOutput(directory, format, exportOptions, context.signal);
    if (existing) await chmod(finishedFile, existing.mode);
    await rename(finishedFile, target);
  } catch (error) {
    const hasProgress = !isNew || directory.savedQuestionCount > 0 || directory.hasCachedReplies;
    const isResumable =
      hasProgress && !(error instanceof TooFewQuestionsError || (isNew && error instanceof InputError));
    if (!isResumable) await directory.clear();
    else if (!(error instanceof InputError))
      onNote?.(`The work so far is kept in ${directory.path}. Run the same command with --resume to go on.`);
    throw isDiskFullError(error) ? toWriteError(path, error) : error;
  }
  await directory.clear();
  if (shortfall) throw shortfall;
}
