import { type Example, type GrammarDraft, InputError, type Subgraph } from '../../common/index.ts';
import { draftEncoding } from './draft-encoding.ts';
import type { Settings } from './settings.ts';
import type { Encoding, Source } from './source.ts';
import { BOUNDARY, maskNames, SLOTS } from './tokens.ts';
import { tripleEncoding } from './triple-encoding.ts';
import { Vocabulary, type VocabularyName } from './vocabulary.ts';
import { wordEncoding } from './word-encoding.ts';

/** A question has at most this many tokens, its closing boundary included. A name counts as one. */
export const MAX_TOKENS = 64;
/** The level of examples that have none. */
const NO_LEVEL = '';
const MAX_WORDS = 30_000;
/**
 * A word that occurs only in names can be copied, so this many occurrences there count as one in a question.
 */
const NAME_OCCURRENCE_RATIO = 8;

const ENCODINGS: Record<Settings['source'], Encoding> = {
  triples: tripleEncoding,
  words: wordEncoding,
  draft: draftEncoding,
};

/** The model's input. An Example is valid too: its question is never read. */
export interface Prompt {
  subgraph: Subgraph;
  level?: string;
  /** For a model that rewrites. */
  draft?: GrammarDraft;
}

export interface EncodedPrompt extends Source {
  level: number;
}

export interface EncodedExample extends EncodedPrompt {
  /** The masked question and its closing boundary. */
  target: string[];
}

/** A model's settings, vocabularies and levels. */
export class ModelConfig {
  readonly encoding: Encoding;
  readonly settings: Settings;
  readonly vocabularies: Record<VocabularyName, Vocabulary>;
  /** The first is the default for prompts without a level. */
  readonly levels: string[];

  constructor(settings: Settings, vocabularies: Record<VocabularyName, Vocabulary>, levels: string[]) {
    this.settings = settings;
    this.vocabularies = vocabularies;
    this.levels = levels;
    this.encoding = ENCODINGS[settings.source];
  }

  static fromExamples(settings: Settings, examples: Example[]): ModelConfig {
    const encoding = ENCODINGS[settings.source];
    const counts = { words: new Map(), entities: new Map(), predicates: new Map(), levels: new Map() };
    const countSymbol = (kind: keyof typeof counts, symbol: string, weight = 1): unknown =>
      counts[kind].set(symbol, (counts[kind].get(symbol) ?? 0) + weight);
    for (const { subgraph, question, draft, level = NO_LEVEL } of examples) {
      const { rows, names } = encoding.read(subgraph, settings, draft);
      countSymbol('levels', level, level === NO_LEVEL ? Infinity : 1);
      for (const token of maskNames(question, names)) countSymbol('words', token);
      for (const { symbols, optional } of rows) {
        for (const [column, kind] of encoding.columns.entries()) {
          countSymbol(
            kind,
            symbols[column],
            kind === 'words' && optional?.includes(column) ? 1 / NAME_OCCURRENCE_RATIO : 1,
          );
        }
      }
    }
    const words = Vocabulary.fromCounts(counts.words, settings.minCount, [BOUNDARY, ...SLOTS]);
    const vocabularies = {
      words: new Vocabulary(words.symbols.slice(0, MAX_WORDS)),
      entities: Vocabulary.fromCounts(counts.entities, settings.minCount),
      predicates: Vocabulary.fromCounts(counts.predicates, settings.minCount),
    };
    return new ModelConfig(settings, vocabularies, Vocabulary.fromCounts(counts.levels, 1).symbols.slice(1));
  }

  /** Existing symbols keep their ids. */
  extendVocabularies(examples: Example[]): ModelConfig {
    const { vocabularies } = ModelConfig.fromExamples(this.settings, examples);
    for (const kind of Object.keys(vocabularies) as VocabularyName[]) {
      vocabularies[kind] = new Vocabulary([
        ...new Set([...this.vocabularies[kind].symbols, ...vocabularies[kind].symbols]),
      ]);
    }
    return new ModelConfig(this.settings, vocabularies, this.levels);
  }

  /** The levels that the model was trained on. */
  get namedLevels(): string[] {
    return this.levels.filter((level) => level !== NO_LEVEL);
  }

  /** A model trained without levels ignores them. */
  encodePrompt({ subgraph, level, draft }: Prompt): EncodedPrompt {
    const index = level === undefined || this.namedLevels.length === 0 ? 0 : this.levels.indexOf(level);
    if (index < 0) throw new InputError(`The model knows the levels ${this.namedLevels.join(', ')}, but not ${level}.`);
    return { ...this.encoding.read(subgraph, this.settings, draft), level: index };
  }

  encodeExample(example: Prompt & { question: string }): EncodedExample {
    const prompt = this.encodePrompt(example);
    return { ...prompt, target: [...maskNames(example.question, prompt.names).slice(0, MAX_TOKENS - 1), BOUNDARY] };
  }
}
