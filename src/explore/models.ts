import { InputError } from '../common/index.ts';
import { readVectors } from '../ml/embeddings/index.ts';
import { readArpa } from '../ml/ngram/index.ts';
import { loadEmbeddedClassifier, loadEmbeddedLanguageModel, loadEmbeddedVectors } from './assets.ts';
import { concatenateEmbedders, type Embedder } from './embedder.ts';
import { loadEncoder } from './encoder.ts';
import { createClassifierScorer, createNgramScorer, type FluencyScorer } from './fluency.ts';
import { createMeanEmbedder, createWeightedEmbedder } from './word-embedder.ts';

/** These name files and downloads, so they are apart from the options that a server may take from a request. */
export interface ModelChoice {
  /** A word2vec or GloVe file, in place of the embedded vectors. */
  vectors?: string;
  /** A sentence encoder's hub name or directory. With `vectors` too, the two embeddings are joined. */
  encoder?: string;
  /** Equation 1 exactly: uniform word weights and no centering. */
  plainMean?: boolean;
  /** `ngram` is the paper's equation 2. The default is the classifier, unless there is an `lm`. */
  fluency?: 'classifier' | 'ngram';
  /** An ARPA file, in place of the embedded 4-gram model. */
  lm?: string;
}

export interface Models {
  embedder: Embedder;
  fluency: FluencyScorer;
  /** A sentence encoder with unit-length vectors. It answers and groups paraphrases that share few words. */
  encoder?: Embedder;
  /** False takes equation 1 as the paper has it, without first subtracting the average question. */
  centre?: boolean;
}

async function createEmbedder({ vectors, plainMean }: ModelChoice, encoder?: Embedder): Promise<Embedder> {
  if (encoder && !vectors) return encoder;
  const table = await (vectors ? readVectors(vectors) : loadEmbeddedVectors());
  const words = (plainMean ? createMeanEmbedder : createWeightedEmbedder)(vectors ?? 'embedded word vectors', table);
  return encoder ? concatenateEmbedders(encoder, words) : words;
}

export async function loadEmbedder(choice: ModelChoice = {}): Promise<Embedder> {
  return createEmbedder(choice, choice.encoder ? await loadEncoder(choice.encoder) : undefined);
}

export async function loadFluency({ fluency, lm }: ModelChoice = {}): Promise<FluencyScorer> {
  if (lm && fluency === 'classifier') throw new InputError('Choose either the classifier or a language model');
  if (lm) return createNgramScorer(await readArpa(lm));
  if (fluency === 'ngram') return createNgramScorer(await loadEmbeddedLanguageModel(), true);
  return createClassifierScorer(await loadEmbeddedClassifier());
}

/** With no choice, the small English models that ship with the package. */
export async function loadModels(choice: ModelChoice = {}): Promise<Models> {
  const fluency = await loadFluency(choice);
  const encoder = choice.encoder ? await loadEncoder(choice.encoder) : undefined;
  return { fluency, encoder, embedder: await createEmbedder(choice, encoder), centre: !choice.plainMean };
}
