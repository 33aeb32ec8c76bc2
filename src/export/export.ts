import { InputError, type Question, TooFewQuestionsError } from '../common/index.ts';
import { DEFAULT_TITLE, type ExportOptions } from './exporter.ts';
import { LOADERS } from './loaders.ts';
import { createPaperB } from './papers.ts';
import { applyPlatformLimits } from './platform-limits.ts';
import { checkFormat, FORMAT_INFO, type Format } from './registry.ts';

export type Questions = Iterable<Question> | AsyncIterable<Question>;

const MAX_BATCH = 128;

/**
 * A file of `format`, piece by piece. If the questions end in a TooFewQuestionsError,
 * the file is completed before that error is passed on.
 *
 * @example
 * await pipeline(exportQuestions(readQuestions('set.jsonl'), 'moodle'), createWriteStream('quiz.xml'));
 */
export async function* exportQuestions(
  questions: Questions,
  format: Format,
  options: ExportOptions = {},
): AsyncIterable<string | Uint8Array> {
  checkFormat(format);
  if (options.continued && !FORMAT_INFO[format].appendable)
    throw new InputError(`A ${format} file cannot be continued.`);
  if (options.bothDirections && format !== 'anki') throw new InputError('Only Anki cards have two directions.');
  let shortfall: TooFewQuestionsError | undefined;

  async function* readBatches(): AsyncGenerator<Question[]> {
    let batch: Question[] = [];
    // Batches start small, so that a slow writer's first questions show at once.
    let size = 1;
    try {
      for await (const question of questions) {
        if (batch.push(question) < size) continue;
        yield batch;
        batch = [];
        size = Math.min(size + 1, MAX_BATCH);
      }
    } catch (error) {
      if (!(error instanceof TooFewQuestionsError)) throw error;
      shortfall = error;
    }
    if (batch.length) yield batch;
  }

  const { exporter } = await LOADERS[format]();
  const { paper, title } = options;
  const batches = applyPlatformLimits(readBatches(), format, options);
  yield* exporter(paper === 'B' ? createPaperB(batches) : batches, {
    ...options,
    title: paper ? `${title ?? DEFAULT_TITLE} (${paper})` : title,
  });
  if (shortfall) throw shortfall;
}
