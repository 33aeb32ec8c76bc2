import type { Graph, Tensor, Values, Weights } from './graph.ts';
import { toOnnx } from './onnx.ts';
import { quantize } from './quantize.ts';
import { openSession, type Session, type SessionOptions } from './runtime.ts';

export type Feeds = Record<string, Values>;
export type Results = Record<string, Values<Float32Array>>;

export interface RuntimeOptions extends SessionOptions {
  /** Runs fixed weights in 8-bit integers: about 2% off in each layer. By default a wide model on the CPU does. */
  int8?: boolean;
}

/** Some tensors of a graph, compiled. The runtime is loaded with the first program, not before. */
export class Program {
  private readonly session: Session;
  private readonly outputs: Record<string, Tensor>;

  private constructor(session: Session, outputs: Record<string, Tensor>) {
    this.session = session;
    this.outputs = outputs;
  }

  /** Weights given here are fixed, which is faster. Without them, each run takes them as inputs. */
  static async compile(
    graph: Graph,
    outputs: Record<string, Tensor>,
    options: RuntimeOptions & { weights?: Weights } = {},
  ): Promise<Program> {
    if (options.int8 && options.weights) quantize(graph, options.weights);
    const names = Object.values(outputs).map(({ name }) => name);
    return new Program(await openSession(toOnnx(graph, names, options.weights), options), outputs);
  }

  /** Feeds that the outputs do not need are ignored. */
  async run(feeds: Feeds, weights?: Weights): Promise<Results> {
    const inputs: Feeds = {};
    for (const name of this.session.inputNames) {
      const values = feeds[name] ?? weights?.get(name);
      if (!values) throw new Error(`No values were given for the input ${name}`);
      inputs[name] = values;
    }
    const results = await this.session.run(inputs);
    return Object.fromEntries(Object.entries(this.outputs).map(([key, { name }]) => [key, results[name]]));
  }

  release(): Promise<void> {
    return this.session.release();
  }
}

const closedPort = new MessageChannel().port1;
closedPort.close();

/**
 * Frees results at once, by transferring them to a closed port. Garbage collection would take a sixth of the
 * time.
 */
export function releaseResults(results: Results): void {
  closedPort.postMessage(undefined, [...new Set(Object.values(results).map(({ data }) => data.buffer as ArrayBuffer))]);
}
