// WebAssembly SIMD kernels of the encoder. Every pointer parameter is a byte address.
import { createRequire } from 'node:module';
import { PAGE_BYTES, repeat, WebAssembly } from '../webassembly.ts';

/** `multiply` computes this many rows at a time, so buffers have room for a multiple of it. */
export const TILE_ROWS = 4;
/** Weights are stored as 7-bit unsigned integers with this zero point. */
const WEIGHT_ZERO_POINT = 64;
/** GELU's Gaussian CDF is replaced by a quintic smoothstep of this half-width, with an error under 0.025. */
const GELU_HALF_WIDTH = 2.62;
export const HEAD_WIDTH = 32;

export interface Kernels {
  /** Writes `width` int8 values to `output`, and their scale and zero-point correction to `factors`. */
  quantizeRow(input: number, width: number, output: number, factors: number): void;
  /** One tile of `output = input * weights + biases`, where `input` and `factors` come from `quantizeRow`. */
  multiply(
    input: number,
    factors: number,
    inputWidth: number,
    weights: number,
    scales: number,
    biases: number,
    outputWidth: number,
    output: number,
  ): void;
  applyGelu(values: number, count: number): void;
  /** The dot products of one head's query with `count` keys that are `stride` bytes apart. */
  computeScores(query: number, keys: number, stride: number, count: number, output: number): void;
  /** The weighted sum of `count` values of one head that are `stride` bytes apart. */
  sumValues(weights: number, values: number, stride: number, count: number, output: number): void;
}

const get = (name: string): string => `(local.get $${name})`;
const splat = (value: number): string => `(v128.const f32x4 ${value} ${value} ${value} ${value})`;
const advance = (name: string, bytes: string): string => `(local.tee $${name} (i32.add ${get(name)} ${bytes}))`;
const int = (value: number): string => `(i32.const ${value})`;
const declare = (kind: string, type: string, names: string): string =>
  names.replace(/\S+/g, (name) => `(${kind} $${name} ${type})`);
const rowAddress = (base: string, row: number, stride: string): string =>
  `(i32.add ${get(base)} (i32.mul ${int(row)} ${stride}))`;
const HEAD_VECTORS = HEAD_WIDTH / 4;

// Relaxed SIMD's dot product is deterministic while its second operand is in 0..127, as the weights are.
// Weights are packed by blocks of 8 outputs: for every 4 inputs, two vectors of 4 outputs by 4 inputs.
const MULTIPLY = `(func (export "multiply")
  ${declare('param', 'i32', 'input factors inputWidth weights scales biases outputWidth output')}
  ${declare('local', 'i32', `column cursor end ${repeat(TILE_ROWS, (row) => `stride${row}`)}`)}
  ${declare('local', 'v128', `x w0 w1 ${repeat(2 * TILE_ROWS, (index) => `sum${index}`)}`)}
  ${repeat(TILE_ROWS, (row) => `(local.set $stride${row} (i32.mul ${int(row)} ${get('inputWidth')}))`)}
  (local.set $end (i32.add ${get('input')} ${get('inputWidth')}))
  (local.set $outputWidth (i32.mul ${get('outputWidth')} ${int(4)}))
  (loop $columns
    ${repeat(2 * TILE_ROWS, (index) => `(local.set $sum${index} (v128.load32_splat offset=${8 * (index >> 1) + 4} ${get('factors')}))`)}
    (local.set $cursor ${get('input')})
    (loop $inputs
      (local.set $w0 (v128.load ${get('weights')}))
      (local.set $w1 (v128.load offset=16 ${get('weights')}))
      ${repeat(
        TILE_ROWS,
        (row) => `(local.set $x (v128.load32_splat (i32.add ${get('cursor')} ${get(`stride${row}`)})))
        ${repeat(2, (half) => `(local.set $sum${2 * row + half} (i32x4.relaxed_dot_i8x16_i7x16_add_s ${get('x')} ${get(`w${half}`)} ${get(`sum${2 * row + half}`)}))`)}`,
      )}
      (drop ${advance('weights', int(32))})
      (br_if $inputs (i32.lt_u ${advance('cursor', int(4))} ${get('end')})))
    ${repeat(2 * TILE_ROWS, (index) => {
      const [row, offset] = [index >> 1, `offset=${16 * (index & 1)}`];
      const load = (name: string): string => `(v128.load ${offset} (i32.add ${get(name)} ${get('column')}))`;
      return `(v128.store ${offset} (i32.add ${rowAddress('output', row, get('outputWidth'))} ${get('column')})
        (f32x4.add ${load('biases')} (f32x4.mul (f32x4.convert_i32x4_s ${get(`sum${index}`)})
          (f32x4.mul ${load('scales')} (v128.load32_splat offset=${8 * row} ${get('factors')})))))`;
    })}
    (br_if $columns (i32.lt_u ${advance('column', int(32))} ${get('outputWidth')}))))`;

const reduceLanes = (type: string, operator: string, name: string): string =>
  [0, 1, 2, 3]
    .map((lane) => `(${type}x4.extract_lane ${lane} ${get(name)})`)
    .reduce((left, right) => `(${type}.${operator} ${left} ${right})`);

const QUANTIZE_ROW = `(func (export "quantizeRow") ${declare('param', 'i32', 'input width output factors')}
  ${declare('local', 'i32', 'cursor end')} ${declare('local', 'v128', 'maximum inverse sum q0 q1 q2 q3')} (local $scale f32)
  (local.set $end ${rowAddress('input', 4, get('width'))})
  (local.set $cursor ${get('input')})
  (local.set $maximum ${splat(0.000001)})
  (loop $scan
    (local.set $maximum (f32x4.pmax ${get('maximum')} (f32x4.abs (v128.load ${get('cursor')}))))
    (br_if $scan (i32.lt_u ${advance('cursor', int(16))} ${get('end')})))
  (local.set $scale (f32.div ${reduceLanes('f32', 'max', 'maximum')} (f32.const 127)))
  (local.set $inverse (f32x4.splat (f32.div (f32.const 1) ${get('scale')})))
  (loop $round
    ${repeat(
      4,
      (index) => `(local.set $sum (i32x4.add ${get('sum')} (local.tee $q${index} (i32x4.trunc_sat_f32x4_s
        (f32x4.nearest (f32x4.mul ${get('inverse')} (v128.load offset=${16 * index} ${get('input')})))))))`,
    )}
    (v128.store ${get('output')} (i8x16.narrow_i16x8_s
      (i16x8.narrow_i32x4_s ${get('q0')} ${get('q1')}) (i16x8.narrow_i32x4_s ${get('q2')} ${get('q3')})))
    (drop ${advance('output', int(16))})
    (br_if $round (i32.lt_u ${advance('input', int(64))} ${get('end')})))
  (f32.store ${get('factors')} ${get('scale')})
  (i32.store offset=4 ${get('factors')} (i32.mul ${int(-WEIGHT_ZERO_POINT)} ${reduceLanes('i32', 'add', 'sum')})))`;

const APPLY_GELU = `(func (export "applyGelu") ${declare('param', 'i32', 'values count')}
  (local $end i32) ${declare('local', 'v128', 'x u square')}
  (local.set $end ${rowAddress('values', 4, get('count'))})
  (loop $next
    (local.set $x (v128.load ${get('values')}))
    (local.set $u (f32x4.pmin ${splat(1)} (f32x4.pmax ${splat(-1)} (f32x4.mul ${get('x')} ${splat(1 / GELU_HALF_WIDTH)}))))
    (local.set $square (f32x4.mul ${get('u')} ${get('u')}))
    (v128.store ${get('values')} (f32x4.mul ${get('x')} (f32x4.add ${splat(0.5)} (f32x4.mul ${get('u')}
      (f32x4.add ${splat(15 / 16)} (f32x4.mul ${get('square')}
        (f32x4.add ${splat(-10 / 16)} (f32x4.mul ${get('square')} ${splat(3 / 16)}))))))))
    (br_if $next (i32.lt_u ${advance('values', int(16))} ${get('end')}))))`;

const loadHeadVector = (name: string, index: number): string => `(v128.load offset=${16 * index} ${get(name)})`;

const COMPUTE_SCORES = `(func (export "computeScores") ${declare('param', 'i32', 'query keys stride count output')}
  (local $sum v128)
  (loop $next
    (local.set $sum ${splat(0)})
    ${repeat(HEAD_VECTORS, (index) => `(local.set $sum (f32x4.add ${get('sum')} (f32x4.mul ${loadHeadVector('query', index)} ${loadHeadVector('keys', index)})))`)}
    (f32.store ${get('output')} ${reduceLanes('f32', 'add', 'sum')})
    (drop ${advance('output', int(4))})
    (drop ${advance('keys', get('stride'))})
    (br_if $next ${advance('count', int(-1))})))`;

const SUM_VALUES = `(func (export "sumValues") ${declare('param', 'i32', 'weights values stride count output')}
  ${declare('local', 'v128', `weight ${repeat(HEAD_VECTORS, (index) => `sum${index}`)}`)}
  (loop $next
    (local.set $weight (v128.load32_splat ${get('weights')}))
    ${repeat(HEAD_VECTORS, (index) => `(local.set $sum${index} (f32x4.add ${get(`sum${index}`)} (f32x4.mul ${get('weight')} ${loadHeadVector('values', index)})))`)}
    (drop ${advance('weights', int(4))})
    (drop ${advance('values', get('stride'))})
    (br_if $next ${advance('count', int(-1))}))
  ${repeat(HEAD_VECTORS, (index) => `(v128.store offset=${16 * index} ${get('output')} ${get(`sum${index}`)})`)})`;

/** Compiles the kernels over a new memory of at least `byteLength` bytes. */
export function instantiateKernels(byteLength: number): Kernels & { memory: { buffer: ArrayBuffer } } {
  const { compile }: typeof import('watr') = createRequire(import.meta.url)('watr');
  const memory = `(memory (export "memory") ${Math.ceil(byteLength / PAGE_BYTES)})`;
  const text = `(module ${memory} ${MULTIPLY} ${QUANTIZE_ROW} ${APPLY_GELU} ${COMPUTE_SCORES} ${SUM_VALUES})`;
  return new WebAssembly.Instance(new WebAssembly.Module(compile(text)), {}).exports as ReturnType<
    typeof instantiateKernels
  >;
}
