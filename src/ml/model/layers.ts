import { add, Dropout, embed, Graph, getWidth, linear, normalize, relu, scale, type Tensor } from '../nn/index.ts';
import type { Settings } from './settings.ts';
import type { Vocabulary, VocabularyName } from './vocabulary.ts';

/** The layers that own weights. A layer's name is the prefix of its weights' names. */
export class Layers {
  readonly graph = new Graph();
  readonly dropout: Dropout;
  readonly settings: Settings;
  private readonly vocabularies: Record<VocabularyName, Vocabulary>;

  constructor(settings: Settings, vocabularies: Record<VocabularyName, Vocabulary>, dropoutRate = 0) {
    this.settings = settings;
    this.vocabularies = vocabularies;
    this.dropout = new Dropout(dropoutRate);
  }

  dense(name: string, x: Tensor, width = this.settings.width, gain = 1): Tensor {
    const deviation = gain * Math.sqrt(2 / (width + getWidth(x)));
    const weight = this.graph.parameter(`${name}.weight`, [width, getWidth(x)], { deviation });
    return linear(x, weight, this.graph.parameter(`${name}.bias`, [width]));
  }

  /** Equations 5 and 7. */
  perceptron(name: string, x: Tensor, hidden: number, width = this.settings.width, gain = 1): Tensor {
    return this.dense(`${name}.out`, relu(this.dense(`${name}.in`, x, hidden)), width, gain);
  }

  norm(name: string, x: Tensor): Tensor {
    const shape = [getWidth(x)];
    const gain = this.graph.parameter(`${name}.gain`, shape, { mean: 1 });
    return normalize(x, gain, this.graph.parameter(`${name}.bias`, shape));
  }

  /** Normalises before the block, which trains without a long warm-up. */
  residual(name: string, x: Tensor, block: (normalized: Tensor) => Tensor): Tensor {
    return add(x, this.dropout.apply(block(this.norm(`${name}.norm`, x))));
  }

  /** [symbols, width] */
  table(vocabulary: VocabularyName, width = this.settings.width, name: string = vocabulary): Tensor {
    const deviation = getEmbeddingDeviation(this.settings);
    return this.graph.parameter(name, [this.vocabularies[vocabulary].size, width], { deviation });
  }

  lookUp(vocabulary: VocabularyName, ids: Tensor, width?: number, name?: string): Tensor {
    return scale(embed(this.table(vocabulary, width, name), ids), Math.sqrt(this.settings.width));
  }

  /** The sum of one learned vector for each mark that is set in `marks` [rows, kinds]. */
  marks(name: string, marks: Tensor): Tensor {
    const { width } = this.settings;
    const deviation = getEmbeddingDeviation(this.settings) / 2;
    return linear(scale(marks, Math.sqrt(width)), this.graph.parameter(name, [width, getWidth(marks)], { deviation }));
  }
}

/** Embeddings are stored small, as the output layer needs them, and scaled up on the way in. */
export function getEmbeddingDeviation({ width }: Settings): number {
  return 0.5 / Math.sqrt(width);
}
