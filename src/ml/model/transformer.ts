// The Transformer of Kumar et al. (2019), written once for training, scoring and cached decoding. The equation
// numbers are the paper's. Tokens are packed: [sources, ...] and [targets, ...] hold a whole batch without padding.
import {
  add,
  attend,
  computeAttentionWeights,
  createLayoutInput,
  createLineageInput,
  dropPadding,
  embed,
  exp,
  gatherAncestors,
  type Layout,
  linear,
  log,
  logLikelihood,
  multiply,
  scale,
  softmax,
  splitHeads,
  sum,
  type Tensor,
  type View,
} from '../nn/index.ts';
import { MAX_TOKENS, type ModelConfig } from './config.ts';
import { Layers } from './layers.ts';

/** Named tensors, each [rows, width]. */
export type Cache = Record<string, Tensor>;

/** Makes the keys or values of this name ready for attention: [groups, heads, length, width / heads]. */
type Split = (x: Tensor, name: string) => Tensor;

interface Prediction {
  /** [targets, words] */
  logits: Tensor;
  /** [targets, longest source]: the probability of copying each row. */
  pointer?: Tensor;
}

/** Equations 8 and 9: [MAX_TOKENS, width]. */
function computePositionalEncoding(width: number): Float32Array {
  return new Float32Array(MAX_TOKENS * width).map((_, index) => {
    const [position, dimension] = [Math.floor(index / width), index % width];
    const angle = position / 10_000 ** ((dimension - (dimension % 2)) / width);
    return dimension % 2 === 0 ? Math.sin(angle) : Math.cos(angle);
  });
}

export class Transformer extends Layers {
  private readonly config: ModelConfig;

  constructor(config: ModelConfig, dropoutRate = 0) {
    super(config.settings, config.vocabularies, dropoutRate);
    this.config = config;
  }

  /** The encoder. Returns the keys and values for cross-attention, each [sources, width]. */
  encode(): Cache {
    const { graph, settings } = this;
    const { encoding, levels } = this.config;
    const ids = encoding.columns.map((_, column) => graph.input(`source.ids.${column}`, ['sources'], 'int32'));
    const rows = encoding.embed(this, ids, graph.input('source.marks', ['sources', encoding.markCount]));
    const level = this.marks('encoder.level', graph.input('source.level', ['sources', levels.length]));
    const layout = this.createLayout('source');
    const view = { queries: layout, mask: layout.mask };

    let x = this.dropout.apply(add(rows, level));
    for (let layer = 0; layer < settings.encoderLayers; layer++) {
      x = this.applySelfAttention(`encoder.${layer}.self`, x, view, (own) => splitHeads(own, layout));
      x = this.applyFeedForward(`encoder.${layer}.feed`, x);
    }
    x = this.norm('encoder.norm', x);

    const memory: Cache = encoding.copies ? { 'pointer.keys': this.dense('pointer.keys', x) } : {};
    for (let layer = 0; layer < settings.decoderLayers; layer++) {
      Object.assign(memory, this.projectKeysAndValues(`decoder.${layer}.cross`, x));
    }
    return memory;
  }

  /** Teacher forcing. Both results are [targets]: each token's log-probability, and its smoothed loss. */
  computeLosses(): { logProbabilities: Tensor; losses: Tensor } {
    const { graph } = this;
    const layout = this.createLayout('target');
    const view = { queries: layout, mask: graph.input('target.causal', [1, 1, 'length', 'length']) };
    const { logits, pointer } = this.decode(this.encode(), view, (own) => splitHeads(own, layout));

    const likelihood = logLikelihood(logits, graph.input('target.next', ['targets'], 'int32'));
    const column = (...picked: number[]): Tensor =>
      sum(multiply(likelihood, graph.constant(Float32Array.from(picked), [2])), 1);
    let logProbabilities = column(1, 0);
    if (pointer) {
      const getCopyProbability = (name: string): Tensor =>
        sum(multiply(pointer, graph.input(name, ['targets', 'length'])), 1);
      const written = multiply(getCopyProbability('target.writes'), exp(logProbabilities));
      logProbabilities = log(add(written, getCopyProbability('target.copies')));
    }
    const smoothing = this.settings.labelSmoothing;
    return { logProbabilities, losses: add(scale(logProbabilities, smoothing - 1), column(0, -smoothing)) };
  }

  /** Reads the newest token of each hypothesis. The encoder's results and the earlier tokens' keys are inputs. */
  step(memoryNames: string[]): { probabilities: Tensor; pointer?: Tensor; added: Cache } {
    const readCache = (name: string): Tensor => this.graph.input(name, ['rows', this.settings.width]);
    const memory = Object.fromEntries(memoryNames.map((name) => [name, readCache(name)]));
    const history = createLineageInput(this.graph, 'history', this.settings.heads);
    const view = { queries: this.createLayout('target'), mask: history.mask };
    const added: Cache = {};
    const { logits, pointer } = this.decode(memory, view, (own, name) => {
      added[name] = own;
      return gatherAncestors(own, readCache(name), history);
    });
    return { probabilities: softmax(logits), pointer, added };
  }

  private decode(memory: Cache, ownView: View, splitOwn: Split): Prediction {
    const source = this.createLayout('source');
    const sourceView = { queries: ownView.queries, mask: source.mask };
    const splitSource = (x: Tensor): Tensor => splitHeads(x, source);

    let x = this.dropout.apply(this.buildDecoderInput());
    for (let layer = 0; layer < this.settings.decoderLayers; layer++) {
      const cross = `decoder.${layer}.cross`;
      x = this.applySelfAttention(`decoder.${layer}.self`, x, ownView, splitOwn);
      x = this.residual(cross, x, (y) => this.applyAttention(cross, y, memory, sourceView, splitSource));
      x = this.applyFeedForward(`decoder.${layer}.feed`, x);
    }
    x = this.norm('decoder.norm', x);

    const words = this.table('words');
    const logits = linear(x, words, this.graph.parameter('words.bias', [words.shape[0] as number]));
    if (!this.config.encoding.copies) return { logits };
    const heads = computeAttentionWeights(
      this.dense('pointer.queries', x),
      splitSource(memory['pointer.keys']),
      sourceView,
    );
    return { logits, pointer: scale(sum(dropPadding(heads, sourceView.queries), 1), 1 / this.settings.heads) };
  }

  /** [targets, width] */
  private buildDecoderInput(): Tensor {
    const { graph } = this;
    const { width } = this.settings;
    const { encoding, levels } = this.config;
    const positions = graph.constant(computePositionalEncoding(width), [MAX_TOKENS, width]);
    // Equation 7, worked out once for each level's one-hot vector.
    const oneHots = new Float32Array(levels.length ** 2).map((_, index) => Number(index % (levels.length + 1) === 0));
    const difficulties = this.perceptron('difficulty', graph.constant(oneHots, [levels.length, levels.length]), width);
    const x = add(
      this.lookUp('words', graph.input('target.previous', ['targets'], 'int32')),
      embed(positions, graph.input('target.position', ['targets'], 'int32')),
      embed(difficulties, graph.input('target.level', ['targets'], 'int32')),
    );
    if (!encoding.copies) return x;
    // A copied word may be unknown, so it carries the marks of its source row.
    return add(x, this.marks('marks', graph.input('target.marks', ['targets', encoding.markCount])));
  }

  private projectKeysAndValues(name: string, x: Tensor): Cache {
    return Object.fromEntries([`${name}.keys`, `${name}.values`].map((part) => [part, this.dense(part, x)]));
  }

  private applySelfAttention(name: string, x: Tensor, view: View, split: Split): Tensor {
    return this.residual(name, x, (y) => this.applyAttention(name, y, this.projectKeysAndValues(name, y), view, split));
  }

  /** Equations 3 and 4. */
  private applyAttention(name: string, x: Tensor, cache: Cache, view: View, split: Split): Tensor {
    const [keys, values] = [`${name}.keys`, `${name}.values`].map((part) => split(cache[part], part));
    const attended = attend(this.dense(`${name}.queries`, x), keys, values, view);
    return this.dense(`${name}.out`, attended, this.settings.width, this.residualGain);
  }

  /** Equation 5. */
  private applyFeedForward(name: string, x: Tensor): Tensor {
    const { feedForward, width } = this.settings;
    return this.residual(name, x, (y) => this.perceptron(name, y, feedForward, width, this.residualGain));
  }

  /** Blocks start small, so that a deep stack begins near the identity. */
  private get residualGain(): number {
    return (this.settings.encoderLayers + this.settings.decoderLayers) ** -0.5;
  }

  private createLayout(name: string): Layout {
    return createLayoutInput(this.graph, name, this.settings.heads);
  }
}
