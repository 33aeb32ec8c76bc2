// Writes a Graph as an ONNX model. The numbers are the field tags of onnx.proto.
import { PbfWriter } from 'pbf';
import {
  type Attribute,
  type Constant,
  type Dimension,
  type Graph,
  type Node,
  toBytes,
  type Weights,
} from './graph.ts';

const IR_VERSION = 8;
const OPERATOR_SETS = { '': 18, 'com.microsoft': 1 };
const ELEMENT_TYPES = { float32: 1, int32: 6 };
const ARRAY_TYPES: Record<string, number> = { Float32Array: 1, Uint8Array: 2, Int8Array: 3, BigInt64Array: 7 };
const ATTRIBUTE_TYPES = { float: 1, integer: 2, text: 3 };
const EXTERNAL_LOCATION = 1;
/** Larger constants are passed as external data, which avoids two copies. */
const MAX_INLINE_BYTES = 4096;

export interface OnnxModel {
  bytes: Uint8Array;
  externalData: { path: string; data: Uint8Array }[];
}

function message(pbf: PbfWriter, tag: number, write: () => void): void {
  pbf.writeMessage(tag, write, undefined);
}

function writeAttribute(pbf: PbfWriter, name: string, value: Attribute): void {
  pbf.writeStringField(1, name);
  if (typeof value === 'number') {
    pbf.writeVarintField(3, value);
    pbf.writeVarintField(20, ATTRIBUTE_TYPES.integer);
  } else if (typeof value === 'string') {
    pbf.writeStringField(4, value);
    pbf.writeVarintField(20, ATTRIBUTE_TYPES.text);
  } else {
    pbf.writeFloatField(2, value.float);
    pbf.writeVarintField(20, ATTRIBUTE_TYPES.float);
  }
}

function writeNode(pbf: PbfWriter, { operator, inputs, outputs, attributes }: Node): void {
  const [name, domain = ''] = operator.split(':').reverse();
  for (const input of inputs) pbf.writeStringField(1, input);
  for (const output of outputs) pbf.writeStringField(2, output);
  pbf.writeStringField(4, name);
  for (const [key, value] of Object.entries(attributes)) message(pbf, 5, () => writeAttribute(pbf, key, value));
  pbf.writeStringField(7, domain);
}

function writeConstant(
  pbf: PbfWriter,
  name: string,
  { shape, data }: Constant,
  external: OnnxModel['externalData'],
): void {
  for (const size of shape) pbf.writeVarintField(1, size);
  pbf.writeVarintField(2, ARRAY_TYPES[data[Symbol.toStringTag]]);
  pbf.writeStringField(8, name);
  if (data.byteLength <= MAX_INLINE_BYTES) {
    pbf.writeBytesField(9, toBytes(data));
    return;
  }
  const path = String(external.length);
  external.push({ path, data: toBytes(data) });
  message(pbf, 13, () => {
    pbf.writeStringField(1, 'location');
    pbf.writeStringField(2, path);
  });
  pbf.writeVarintField(14, EXTERNAL_LOCATION);
}

function writeSignature(pbf: PbfWriter, name: string, type: 'float32' | 'int32', shape?: Dimension[]): void {
  // A named dimension is left unspecified: the runtime would assume that equal names have equal sizes.
  const writeDimension = (size: Dimension): void =>
    message(pbf, 1, () => typeof size === 'number' && pbf.writeVarintField(1, size));
  pbf.writeStringField(1, name);
  message(pbf, 2, () =>
    message(pbf, 1, () => {
      pbf.writeVarintField(1, ELEMENT_TYPES[type]);
      if (shape) message(pbf, 2, () => shape.forEach(writeDimension));
    }),
  );
}

/** Keeps only what `outputs` need. Parameters found in `fixed` become constants, and the others inputs. */
export function toOnnx(graph: Graph, outputs: string[], fixed?: Weights): OnnxModel {
  const needed = new Set(outputs);
  const nodes: Node[] = [];
  for (const node of graph.nodes.toReversed()) {
    if (!node.outputs.some((name) => needed.has(name))) continue;
    for (const name of node.inputs) needed.add(name);
    nodes.push(node);
  }

  const externalData: OnnxModel['externalData'] = [];
  const pbf = new PbfWriter();
  pbf.writeVarintField(1, IR_VERSION);
  for (const [domain, version] of Object.entries(OPERATOR_SETS)) {
    message(pbf, 8, () => {
      pbf.writeStringField(1, domain);
      pbf.writeVarintField(2, version);
    });
  }
  message(pbf, 7, () => {
    for (const node of nodes.reverse()) message(pbf, 1, () => writeNode(pbf, node));
    pbf.writeStringField(2, 'querist');
    for (const name of needed) {
      const constant = graph.constants.get(name) ?? fixed?.get(name);
      const input = graph.inputs.get(name);
      const shape = input?.shape ?? graph.parameters.get(name)?.shape;
      if (constant) message(pbf, 5, () => writeConstant(pbf, name, constant, externalData));
      else if (shape) message(pbf, 11, () => writeSignature(pbf, name, input?.type ?? 'float32', shape));
    }
    for (const name of new Set(outputs)) message(pbf, 12, () => writeSignature(pbf, name, 'float32'));
  });
  return { bytes: pbf.finish(), externalData };
}
