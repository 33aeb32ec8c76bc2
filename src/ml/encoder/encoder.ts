// A quantized BERT encoder that runs synchronously. It encodes one sequence at a time with integer matrix products,
// so a result depends neither on other inputs nor on the platform.
import { readFileSync } from 'node:fs';
import { InputError } from '../../common/index.ts';
import { parseSafetensors } from '../safetensors.ts';
import { HEAD_WIDTH, instantiateKernels, type Kernels, TILE_ROWS } from './kernels.ts';

export const MAX_TOKENS = 128;
const LAYER_NORM_EPSILON = 1e-12;
/** Room for the activations of `MAX_TOKENS` tokens. */
const SCRATCH_BYTES = 4 * 2 ** 20;

interface Tensor {
  address: number;
  shape: number[];
}

export class Encoder {
  readonly metadata: Record<string, string> = {};
  private readonly tensors = new Map<string, Tensor>();
  private readonly kernels: Kernels;
  private readonly floats: Float32Array;
  private readonly bytes: Int8Array;
  private readonly width: number;
  private readonly layerCount: number;
  /** The addresses of the activations. */
  private readonly buffers: Record<'state' | 'projected' | 'context' | 'quantized' | 'factors' | 'scores', number>;

  /** `paths` are safetensors files, as `scripts/annotator/train.py` writes them. */
  constructor(paths: string[]) {
    const files = paths.map(readTensorFile);
    const kernels = instantiateKernels(files.reduce((sum, { body }) => sum + body.length + 16, SCRATCH_BYTES));
    this.kernels = kernels;
    this.floats = new Float32Array(kernels.memory.buffer);
    this.bytes = new Int8Array(kernels.memory.buffer);
    let freeAddress = 0;
    const allocate = (byteLength: number): number => {
      const address = freeAddress;
      freeAddress += 16 * Math.ceil(byteLength / 16);
      return address;
    };
    for (const { body, entries, metadata } of files) {
      const start = allocate(body.length);
      new Uint8Array(kernels.memory.buffer).set(body, start);
      for (const [name, { shape, data_offsets }] of Object.entries(entries))
        this.tensors.set(name, { address: start + data_offsets[0], shape });
      Object.assign(this.metadata, metadata);
    }
    this.width = this.getTensor('words').shape[1];
    this.layerCount = [...this.tensors.keys()].filter((name) => name.endsWith('.qkv.weight')).length;
    const [widest] = this.getTensor('layers.0.up.bias').shape;
    this.buffers = {
      state: allocate(4 * MAX_TOKENS * this.width),
      projected: allocate(4 * MAX_TOKENS * widest),
      context: allocate(4 * MAX_TOKENS * this.width),
      quantized: allocate(MAX_TOKENS * widest),
      factors: allocate(8 * MAX_TOKENS),
      scores: allocate(4 * MAX_TOKENS),
    };
  }

  /** A view of a float32 tensor. */
  getFloats(name: string): Float32Array {
    const { address, shape } = this.getTensor(name);
    return this.floats.subarray(address / 4, address / 4 + shape.reduce((product, size) => product * size));
  }

  /** The final state of the first token. `tokenIds` has from 1 to `MAX_TOKENS` items. */
  encode(tokenIds: readonly number[]): Float32Array {
    const { state, projected, context } = this.buffers;
    const tokenCount = tokenIds.length;
    this.embed(tokenIds);
    for (let layer = 0; layer < this.layerCount; layer++) {
      const prefix = `layers.${layer}.`;
      const rowCount = layer === this.layerCount - 1 ? 1 : tokenCount;
      this.applyLinear(`${prefix}qkv`, state, tokenCount, projected);
      this.applyAttention(rowCount, tokenCount);
      this.applyLinear(`${prefix}attention_output`, context, rowCount, context);
      this.addAndNormalize(`${prefix}attention_norm`, rowCount);
      const hiddenWidth = this.applyLinear(`${prefix}up`, state, rowCount, projected);
      this.kernels.applyGelu(projected, rowCount * hiddenWidth);
      this.applyLinear(`${prefix}down`, projected, rowCount, context);
      this.addAndNormalize(`${prefix}output_norm`, rowCount);
    }
    return this.floats.slice(state / 4, state / 4 + this.width);
  }

  private getTensor(name: string): Tensor {
    const tensor = this.tensors.get(name);
    if (!tensor) throw new InputError(`The encoder's weights have no tensor "${name}". Reinstall Querist.`);
    return tensor;
  }

  private embed(tokenIds: readonly number[]): void {
    const { floats, bytes, width, buffers } = this;
    const [words, scales] = [this.getTensor('words').address, this.getFloats('word_scales')];
    floats.set(this.getFloats('positions').subarray(0, tokenIds.length * width), buffers.state / 4);
    for (const [row, id] of tokenIds.entries()) {
      const target = buffers.context / 4 + row * width;
      for (let i = 0; i < width; i++) floats[target + i] = bytes[words + id * width + i] * scales[id];
    }
    this.addAndNormalize('embedding_norm', tokenIds.length);
  }

  /** Returns the output's width. `input` and `output` may be the same buffer. */
  private applyLinear(name: string, input: number, rowCount: number, output: number): number {
    const { quantized, factors } = this.buffers;
    const [weights, scales, biases] = ['weight', 'scale', 'bias'].map((part) => this.getTensor(`${name}.${part}`));
    const [outputWidth, inputWidth] = weights.shape;
    for (let row = 0; row < rowCount; row++)
      this.kernels.quantizeRow(
        input + 4 * row * inputWidth,
        inputWidth,
        quantized + row * inputWidth,
        factors + 8 * row,
      );
    for (let row = 0; row < rowCount; row += TILE_ROWS) {
      this.kernels.multiply(
        quantized + row * inputWidth,
        factors + 8 * row,
        inputWidth,
        weights.address,
        scales.address,
        biases.address,
        outputWidth,
        output + 4 * row * outputWidth,
      );
    }
    return outputWidth;
  }

  /** Reads queries, keys and values from `projected`, and writes `context`. */
  private applyAttention(queryCount: number, keyCount: number): void {
    const { kernels, floats, width } = this;
    const { projected, context, scores } = this.buffers;
    const [stride, first, end] = [12 * width, scores / 4, scores / 4 + keyCount];
    const scale = 1 / Math.sqrt(HEAD_WIDTH);
    for (let head = 0; head < 4 * width; head += 4 * HEAD_WIDTH) {
      for (let row = 0; row < queryCount; row++) {
        kernels.computeScores(projected + row * stride + head, projected + 4 * width + head, stride, keyCount, scores);
        let [maximum, sum] = [-Infinity, 0];
        for (let i = first; i < end; i++) if (floats[i] > maximum) maximum = floats[i];
        for (let i = first; i < end; i++) {
          floats[i] = Math.exp((floats[i] - maximum) * scale);
          sum += floats[i];
        }
        for (let i = first; i < end; i++) floats[i] /= sum;
        kernels.sumValues(scores, projected + 8 * width + head, stride, keyCount, context + 4 * row * width + head);
      }
    }
  }

  /** `state = LayerNorm(state + context)`. */
  private addAndNormalize(name: string, rowCount: number): void {
    const { floats, width, buffers } = this;
    const [gains, biases] = [this.getFloats(`${name}.weight`), this.getFloats(`${name}.bias`)];
    const distance = (buffers.context - buffers.state) / 4;
    for (let row = 0; row < rowCount; row++) {
      const start = buffers.state / 4 + row * width;
      let [sum, squareSum] = [0, 0];
      for (let i = start; i < start + width; i++) {
        const value = floats[i] + floats[i + distance];
        floats[i] = value;
        sum += value;
        squareSum += value * value;
      }
      const mean = sum / width;
      const scale = 1 / Math.sqrt(squareSum / width - mean * mean + LAYER_NORM_EPSILON);
      for (let i = 0; i < width; i++) floats[start + i] = (floats[start + i] - mean) * scale * gains[i] + biases[i];
    }
  }
}

function readTensorFile(path: string): ReturnType<typeof parseSafetensors> {
  try {
    return parseSafetensors(readFileSync(path));
  } catch (cause) {
    throw new InputError(`${path} is missing or damaged. Reinstall Querist.`, { cause });
  }
}
