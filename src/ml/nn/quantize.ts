// Runs a graph's linear layers in int8. Each input row has its own scale, so that its result does not depend
// on the rest of the batch, as it would with the runtime's DynamicQuantizeMatMul.
import { memoize } from '../../common/index.ts';
import type { Graph, Node, Values, Weights } from './graph.ts';

/** Not 127: without VNNI, x64 processors add pairs of products in 16 bits, which would overflow. */
const WEIGHT_RANGE = 63;
/** Keeps a row of zeros from a scale of zero. */
const MIN_SCALE = 1e-12;

/** [out, in] floats to [in, out] integers, and a scale for each output. */
function quantizeWeight({
  data,
  shape: [outputs, inputs],
}: Values<Float32Array>): [Values<Int8Array>, Values<Float32Array>] {
  const [integers, scales] = [new Int8Array(data.length), new Float32Array(outputs)];
  for (let output = 0; output < outputs; output++) {
    const row = data.subarray(output * inputs, (output + 1) * inputs);
    let largest = MIN_SCALE;
    for (let input = 0; input < inputs; input++) largest = Math.max(largest, Math.abs(row[input]));
    scales[output] = largest / WEIGHT_RANGE;
    const factor = 1 / scales[output];
    for (let input = 0; input < inputs; input++)
      integers[input * outputs + output] = Math.floor(row[input] * factor + 0.5);
  }
  return [
    { data: integers, shape: [inputs, outputs] },
    { data: scales, shape: [outputs] },
  ];
}

/** Returns the bytes, the scale of each row, and the zero point. */
function quantizeInput(graph: Graph, x: string, producer?: Node): [string, string, string] {
  // A ReLU's output needs no sign bit, and clamping to unsigned bytes applies the ReLU.
  const isRectified = producer?.operator === 'Relu';
  const source = isRectified ? producer.inputs[0] : x;
  const [range, zero] = isRectified ? [255, 0] : [127, 128];
  const largest = graph.emit('ReduceMax', [isRectified ? source : graph.emit('Abs', [x]), graph.integers(1)], {
    keepdims: 0,
  });
  const scales = graph.emit('Mul', [graph.emit('Max', [largest, graph.scalar(MIN_SCALE)]), graph.scalar(1 / range)]);
  const zeroByte = graph.addConstant({ data: Uint8Array.of(zero), shape: [] });
  const zeros = graph.emit('Expand', [zeroByte, graph.emit('Shape', [scales])]);
  const bytes = graph.emit('QuantizeLinear', [source, scales, zeros], { axis: 0 });
  return [bytes, graph.emit('Unsqueeze', [scales, graph.integers(1)]), zeroByte];
}

/** Rewrites, in place, each linear layer that has a bias and whose matrix is among `weights`. */
export function quantize(graph: Graph, weights: Weights): void {
  const producers = new Map(graph.nodes.map((node) => [node.outputs[0], node]));
  const quantized = memoize((x: string) => quantizeInput(graph, x, producers.get(x)));
  for (const node of graph.nodes.splice(0)) {
    const [x, matrix, bias] = node.inputs;
    const weight = node.operator === 'Gemm' && bias && weights.get(matrix);
    if (!weight) {
      graph.nodes.push(node);
      continue;
    }
    const [bytes, rowScales, zero] = quantized(x);
    const [integers, scales] = quantizeWeight(weight).map((values) => graph.addConstant(values));
    const product = graph.emit('com.microsoft:MatMulIntegerToFloat', [bytes, integers, rowScales, scales, zero]);
    graph.nodes.push({ operator: 'Add', inputs: [product, bias], outputs: node.outputs, attributes: {} });
  }
}
