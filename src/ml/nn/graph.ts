// A Graph is symbolic: each operator appends ONNX nodes, and a Program runs them. An operator also records
// its gradient rule, so that `buildGradients` can append the backward pass to the same graph.

/** A size, or the name of one that differs from run to run. */
export type Dimension = number | string;

/** Numbers in row-major order. */
export interface Values<Data = Float32Array | Int32Array> {
  shape: number[];
  data: Data;
}

export type Constant = Values<Float32Array | BigInt64Array | Int8Array | Uint8Array>;

export type Weights = Map<string, Values<Float32Array>>;

export interface Tensor {
  graph: Graph;
  name: string;
  shape: Dimension[];
}

/** A weight is initialized to `mean` plus uniform noise of this standard deviation. */
export interface Initializer {
  mean?: number;
  deviation?: number;
}

export interface Parameter extends Tensor {
  shape: number[];
  initializer: Initializer;
}

export type Attribute = number | string | { float: number };

export interface Node {
  operator: string;
  inputs: string[];
  outputs: string[];
  attributes: Record<string, Attribute>;
}

/** Turns the gradient of an operator's result into that of one of its inputs. */
type GradientRule = [input: Tensor, rule: (gradient: string) => string];

export class Graph {
  readonly nodes: Node[] = [];
  readonly inputs = new Map<string, { shape: Dimension[]; type: 'float32' | 'int32' }>();
  readonly constants = new Map<string, Constant>();
  readonly parameters = new Map<string, Parameter>();
  private readonly tape: { name: string; rules: GradientRule[] }[] = [];
  private readonly learned = new Set<string>();
  private count = 0;

  input(name: string, shape: Dimension[], type: 'float32' | 'int32' = 'float32'): Tensor {
    this.inputs.set(name, { shape, type });
    return { graph: this, name, shape };
  }

  /** Two calls with one `name` share the weight. */
  parameter(name: string, shape: number[], initializer: Initializer = {}): Parameter {
    const parameter = this.parameters.get(name) ?? { graph: this, name, shape, initializer };
    this.parameters.set(name, parameter);
    this.learned.add(name);
    return parameter;
  }

  constant(data: Float32Array, shape: number[]): Tensor {
    return { graph: this, name: this.addConstant({ data, shape }), shape };
  }

  scalar(value: number): string {
    return this.addConstant({ data: Float32Array.of(value), shape: [] }, `#(${value})`);
  }

  /** An int64 constant, for axes and sizes. */
  integers(...values: number[]): string {
    return this.addConstant({ data: BigInt64Array.from(values, BigInt), shape: [values.length] }, `#[${values}]`);
  }

  /** Appends one ONNX node and returns the name of its result. */
  emit(operator: string, inputs: string[], attributes: Node['attributes'] = {}): string {
    return this.emitSeveral(1, operator, inputs, attributes)[0];
  }

  emitSeveral(results: number, operator: string, inputs: string[], attributes: Node['attributes']): string[] {
    const outputs = Array.from({ length: results }, () => `#${this.count++}`);
    this.nodes.push({ operator, inputs, outputs, attributes });
    return outputs;
  }

  /** Makes an emitted result a tensor. Rules for inputs that no weight feeds are dropped. */
  result(name: string, shape: Dimension[], ...allRules: GradientRule[]): Tensor {
    const rules = allRules.filter(([input]) => this.learned.has(input.name));
    if (rules.length > 0) {
      this.learned.add(name);
      this.tape.push({ name, rules });
    }
    return { graph: this, name, shape };
  }

  /** The gradient of the sum of `loss` for each parameter that it depends on, by the parameter's name. */
  buildGradients(loss: Tensor): Record<string, Tensor> {
    const found = new Map([[loss.name, this.emit('Expand', [this.scalar(1), this.emit('Shape', [loss.name])])]]);
    for (const { name, rules } of this.tape.toReversed()) {
      const gradient = found.get(name);
      if (!gradient) continue;
      for (const [input, rule] of rules) {
        const accumulated = found.get(input.name);
        found.set(input.name, accumulated ? this.emit('Add', [accumulated, rule(gradient)]) : rule(gradient));
      }
    }
    const gradients: Record<string, Tensor> = {};
    for (const { name, shape } of this.parameters.values()) {
      const gradient = found.get(name);
      if (gradient) gradients[name] = { graph: this, name: gradient, shape };
    }
    return gradients;
  }

  /** Adds a constant and returns its name. Equal constants may share one. */
  addConstant(values: Constant, name = `#${this.count++}`): string {
    this.constants.set(name, values);
    return name;
  }
}

export function countElements(shape: number[]): number {
  return shape.reduce((size, dimension) => size * dimension, 1);
}

export function toBytes(data: ArrayBufferView): Uint8Array {
  return new Uint8Array(data.buffer, data.byteOffset, data.byteLength);
}
