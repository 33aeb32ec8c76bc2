// Where training starts: a preset with fresh weights, perhaps seeded with vectors, or an earlier model.
import { type Example, InputError, type OnProgress } from '../common/index.ts';
import { averageWordVectors, type Fact, indexFacts, trainTransE, type Vectors } from '../ml/embeddings/index.ts';
import {
  architectureSchema,
  extractPredicateWords,
  getEmbeddingDeviation,
  getEntityWidth,
  ModelConfig,
  readModel,
  type Settings,
  type StoredModel,
  Transformer,
  tokenizeText,
} from '../ml/model/index.ts';
import { countElements, type Graph, initializeWeights, type Values, type Weights } from '../ml/nn/index.ts';
import { getPresetSettings, overrideSettings } from './presets.ts';

export interface StartOptions {
  /** `best`, unless `from` is given. */
  preset?: string;
  /** The directory of a model to fine-tune. Its vocabulary grows; its levels stay as they are. */
  from?: string;
  /** Changes to the preset's settings, or to the model's. */
  settings?: Partial<Settings>;
  /**
   * Starting embeddings for the paper's presets, by id (TransE) or else by the mean of a name's words (GloVe).
   * By default TransE is trained on the facts of the training examples.
   */
  vectors?: Vectors;
  seed?: number;
  onNote?: (message: string) => void;
  onProgress?: OnProgress;
}

/** A lower learning rate than from scratch, for sets of a few hundred questions. */
const FINE_TUNING: Partial<Settings> = {
  schedule: 'linear',
  learningRate: 0.0005,
  batchSize: 16,
  epochs: 10,
  minCount: 2,
  keep: 'perplexity',
};

/** A graph that declares each of the model's weights. */
function declareParameters(config: ModelConfig): Graph {
  return new Transformer(config).computeLosses().losses.graph;
}

function embedFacts(examples: Example[], settings: Settings, { seed, onProgress }: StartOptions): Promise<Vectors> {
  const facts = examples.flatMap(({ subgraph: { nodes, edges } }) =>
    edges.map(({ subject, predicate, object }): Fact => [nodes[subject].id, predicate, nodes[object].id]),
  );
  // Only one thread repeats a run exactly.
  return trainTransE(indexFacts(facts), { width: getEntityWidth(settings), seed, threads: 1, onProgress });
}

/** All that training may look up in a vector file, so that a huge one need not be held whole. */
export function listVectorKeys(examples: Example[]): string[] {
  return examples.flatMap(({ subgraph: { nodes, edges } }) => [
    ...nodes.flatMap(({ id, name = '' }) => [id, ...tokenizeText(name)]),
    ...edges.flatMap(({ predicate }) => [predicate, ...extractPredicateWords(predicate).property]),
  ]);
}

function seedEmbeddings({ config, weights }: StoredModel, vectors: Vectors, examples: Example[]): string {
  const names = new Map(examples.flatMap(({ subgraph }) => subgraph.nodes.map(({ id, name }) => [id, name ?? ''])));
  const nameWords = {
    entities: (id: string): string[] => tokenizeText(names.get(id) ?? ''),
    predicates: (predicate: string): string[] => extractPredicateWords(predicate).property,
  };
  const found = (['entities', 'predicates'] as const).map((kind) => {
    const { symbols } = config.vocabularies[kind];
    const { data, shape } = weights.get(kind) as Values<Float32Array>;
    const targetNorm = getEmbeddingDeviation(config.settings) * Math.sqrt(shape[1]);
    let count = 0;
    for (let row = 1; row < symbols.length; row++) {
      const vector = (vectors.get(symbols[row]) ?? averageWordVectors(vectors, nameWords[kind](symbols[row])))?.slice(
        0,
        shape[1],
      );
      const length = Math.hypot(...(vector ?? []));
      if (!vector || length === 0) continue;
      data.set(
        vector.map((value) => (value * targetNorm) / length),
        row * shape[1],
      );
      count++;
    }
    return `${count} of ${symbols.length - 1} ${kind}`;
  });
  return `Starting vectors were found for ${found.join(' and ')}.`;
}

/** Adds the examples' new symbols. Each is initialized as a copy of the unknown symbol. */
function addNewSymbols({ config, weights }: StoredModel, examples: Example[]): StoredModel {
  const extended = config.extendVocabularies(examples);
  const extendedWeights: Weights = new Map();
  for (const { name, shape } of declareParameters(extended).parameters.values()) {
    const { data: old } = weights.get(name) as Values<Float32Array>;
    const rowSize = countElements(shape.slice(1));
    const data = new Float32Array(countElements(shape)).map(
      (_, index) => old[index < old.length ? index : index % rowSize],
    );
    extendedWeights.set(name, { shape, data });
  }
  return { config: extended, weights: extendedWeights };
}

async function loadForFineTuning(directory: string, examples: Example[], options: StartOptions): Promise<StoredModel> {
  if (options.preset || options.vectors) throw new InputError('With --from, leave out --preset and --vectors.');
  const { config, weights } = await readModel(directory);
  const settings = overrideSettings(config.settings, { ...FINE_TUNING, ...options.settings });
  const fixed = architectureSchema.keyof().options.find((key) => settings[key] !== config.settings[key]);
  if (fixed) throw new InputError(`Fine-tuning cannot change the setting ${fixed}.`);
  return addNewSymbols({ config: new ModelConfig(settings, config.vocabularies, config.levels), weights }, examples);
}

export async function createInitialModel(examples: Example[], options: StartOptions): Promise<StoredModel> {
  const { from, preset = 'best', vectors, seed = 0, onNote } = options;
  if (from !== undefined) return loadForFineTuning(from, examples, options);
  const changes = { ...(vectors && { entityWidth: vectors.width }), ...options.settings };
  const settings = overrideSettings(getPresetSettings(preset), changes);
  if (vectors && settings.source !== 'triples') throw new InputError('Only the presets mhqg and mhqg-ae take vectors.');

  const config = ModelConfig.fromExamples(settings, examples);
  const model = { config, weights: initializeWeights(declareParameters(config), seed) };
  if (settings.source === 'triples') {
    const summary = seedEmbeddings(model, vectors ?? (await embedFacts(examples, settings, options)), examples);
    onNote?.(summary);
  }
  return model;
}
