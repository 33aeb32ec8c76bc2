import { InputError, type OnProgress, Random } from '../../common/index.ts';
import type { RuntimeOptions } from '../nn/index.ts';
import type { Prompt } from './config.ts';
import { createAgreementScorer } from './consensus.ts';
import { Decoder, type Job } from './decoding.ts';
import { BeamSearch, getHypothesisTokens, type Hypothesis, PrunedBeamSearch, Sampling, Scoring } from './search.ts';
import { type SearchSettings, searchSchema } from './settings.ts';
import { readModel, type StoredModel } from './storage.ts';
import { unmaskNames } from './tokens.ts';

/** In a narrower model, int8 products save less than quantizing their inputs costs. */
const INT8_WIDTH = 384;

export interface Likelihood {
  /** Natural logarithm. */
  logProbability: number;
  /** In tokens, with the question's end; a name counts as one. */
  length: number;
}

export interface Wording extends Likelihood {
  text: string;
  /** How many of the samples were this wording; 1 in a beam search. */
  count: number;
}

export interface WordingOptions extends Partial<SearchSettings> {
  /** The random seed for sampling. */
  seed?: number;
  /** Only the first wording is needed. With int8 weights, the beam is then pruned. */
  bestOnly?: boolean;
  onProgress?: OnProgress;
}

function rankWordings(
  finished: Hypothesis[],
  names: string[],
  { samples, lengthFactor }: SearchSettings,
  draft?: string,
): Wording[] {
  const wordings = finished.map((hypothesis): Wording => {
    const { logProbability, length, count } = hypothesis;
    return { text: unmaskNames(getHypothesisTokens(hypothesis), names), logProbability, length, count };
  });
  const merits =
    samples > 0
      ? createAgreementScorer(wordings, draft)(lengthFactor)
      : wordings.map(({ logProbability, length }) => logProbability / length);
  const ranked = [...wordings.keys()].sort((a, b) => merits[b] - merits[a]).map((index) => wordings[index]);
  // Different tokens can spell the same text, as when a name is copied word by word.
  const distinct = new Map<string, Wording>();
  for (const wording of ranked) {
    const first = distinct.get(wording.text);
    if (first) first.count += wording.count;
    else distinct.set(wording.text, wording);
  }
  return [...distinct.values()];
}

/**
 * A trained model.
 *
 * ```ts
 * const model = await QuestionModel.load('models/wq');
 * const [wordings] = await model.word([{ subgraph, level: 'easy' }]);
 * const [{ logProbability }] = await model.score([{ subgraph, question: wordings[0].text }]);
 * await model.release();
 * ```
 */
export class QuestionModel {
  private decoder?: Promise<Decoder>;
  protected readonly runtime: RuntimeOptions;
  protected readonly stored: StoredModel;

  constructor(stored: StoredModel, { device, threads, int8 }: RuntimeOptions = {}) {
    this.stored = stored;
    this.runtime = {
      device,
      threads,
      int8: int8 ?? (device !== 'gpu' && stored.config.settings.width >= INT8_WIDTH),
    };
  }

  static async load(directory: string, runtime?: RuntimeOptions): Promise<QuestionModel> {
    return new QuestionModel(await readModel(directory), runtime);
  }

  /** The difficulty levels that it was trained on. */
  get levels(): string[] {
    return this.stored.config.namedLevels;
  }

  /** Whether each prompt needs a `draft`. */
  get rewrites(): boolean {
    return this.stored.config.settings.source === 'draft';
  }

  /** For each prompt, at least one wording, the best first. Giving `beam` alone turns a model's sampling off. */
  async word(prompts: Prompt[], options: WordingOptions = {}): Promise<Wording[][]> {
    const settings = this.resolveSearchSettings(options);
    const { beam, samples } = settings;
    const Beam = options.bestOnly && this.runtime.int8 ? PrunedBeamSearch : BeamSearch;
    const wordings = new Array<Wording[]>(prompts.length);
    let done = 0;
    await this.run(prompts, (given, position) => {
      const prompt = this.stored.config.encodePrompt(given);
      const search = samples > 0 ? new Sampling(samples, new Random(options.seed ?? 0)) : new Beam(beam);
      const finish = (): void => {
        wordings[position] = rankWordings(search.finished, prompt.names, settings, given.draft?.text);
        options.onProgress?.('Questions written', ++done, prompts.length);
      };
      return { prompt, search, finish };
    });
    return wordings;
  }

  /** How likely the model finds each question, given its subgraph. */
  async score(examples: (Prompt & { question: string })[]): Promise<Likelihood[]> {
    const scores = new Array<Likelihood>(examples.length);
    await this.run(examples, (example, position) => {
      const prompt = this.stored.config.encodeExample(example);
      const search = new Scoring(prompt.target);
      const finish = (): void => {
        const [{ logProbability, length }] = search.finished;
        scores[position] = { logProbability, length };
      };
      return { prompt, search, finish };
    });
    return scores;
  }

  async release(): Promise<void> {
    const compiling = this.decoder;
    this.decoder = undefined;
    const decoder = await compiling?.catch(() => undefined);
    await decoder?.release();
  }

  private async run<Given extends Prompt>(
    prompts: Given[],
    createJob: (prompt: Given, position: number) => Job,
  ): Promise<void> {
    // A batch is padded to its longest source, so prompts are sorted by length.
    const sizes = prompts.map(({ subgraph, draft }) =>
      this.rewrites ? (draft?.text.length ?? 0) : subgraph.edges.length,
    );
    function* createJobs(): Iterator<Job> {
      for (const position of [...sizes.keys()].sort((a, b) => sizes[a] - sizes[b]))
        yield createJob(prompts[position], position);
    }
    this.decoder ??= Decoder.compile(this.stored.config, this.stored.weights, this.runtime);
    await (await this.decoder).run(createJobs());
  }

  private resolveSearchSettings({ beam, samples, lengthFactor }: WordingOptions): SearchSettings {
    const own = this.stored.config.settings;
    const parsed = searchSchema.safeParse({
      beam: beam ?? own.beam,
      samples: samples ?? (beam ? 0 : own.samples),
      lengthFactor: lengthFactor ?? own.lengthFactor,
    });
    if (parsed.success) return parsed.data;
    throw new InputError(`${parsed.error.issues[0].path.join('.')}: ${parsed.error.issues[0].message}`);
  }
}
