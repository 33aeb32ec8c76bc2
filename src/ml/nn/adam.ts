// Adam with decoupled weight decay. The weights live in WebAssembly memory: the runtime reads them there without a
// copy, and four lanes of SIMD update them in place, several times faster than a JavaScript loop.
import { PAGE_BYTES, WebAssembly } from '../webassembly.ts';
import type { Values, Weights } from './graph.ts';

const LANES = 4;
const BETA1 = 0.9;
const EPSILON = 1e-9;

// The 1e-15 keeps the moments of unused weights from becoming subnormal, which is slow on some processors.
const KERNEL = `(module
  (import "host" "memory" (memory 1))
  (func (export "update")
    (param $weight i32) (param $end i32) (param $stride i32) (param $gradient i32)
    (param $beta2 f32) (param $rate f32) (param $kept f32)
    (local $g v128) (local $mean v128) (local $square v128) (local $meanAt i32) (local $squareAt i32)
    (loop $next
      (local.set $meanAt (i32.add (local.get $weight) (local.get $stride)))
      (local.set $squareAt (i32.add (local.get $meanAt) (local.get $stride)))
      (local.set $g (f32x4.add (v128.load (local.get $gradient)) (f32x4.splat (f32.const 1e-15))))
      (local.set $mean (f32x4.add (local.get $g)
        (f32x4.mul (f32x4.splat (f32.const ${BETA1})) (f32x4.sub (v128.load (local.get $meanAt)) (local.get $g)))))
      (local.set $g (f32x4.mul (local.get $g) (local.get $g)))
      (local.set $square (f32x4.add (local.get $g)
        (f32x4.mul (f32x4.splat (local.get $beta2)) (f32x4.sub (v128.load (local.get $squareAt)) (local.get $g)))))
      (v128.store (local.get $meanAt) (local.get $mean))
      (v128.store (local.get $squareAt) (local.get $square))
      (v128.store (local.get $weight) (f32x4.sub
        (f32x4.mul (f32x4.splat (local.get $kept)) (v128.load (local.get $weight)))
        (f32x4.div (f32x4.mul (f32x4.splat (local.get $rate)) (local.get $mean))
          (f32x4.add (f32x4.sqrt (local.get $square)) (f32x4.splat (f32.const ${EPSILON}))))))
      (local.set $gradient (i32.add (local.get $gradient) (i32.const 16)))
      (local.set $weight (i32.add (local.get $weight) (i32.const 16)))
      (br_if $next (i32.lt_u (local.get $weight) (local.get $end))))))`;

export interface AdamSettings {
  beta2: number;
  weightDecay: number;
}

export class Adam {
  /** Changed in place by each update. */
  readonly weights: Weights = new Map();
  /** The weights and both moments: all that a checkpoint needs. */
  readonly state: Float32Array;
  private readonly gradient: Float32Array;
  private readonly kernel: (...values: number[]) => void;

  /** The assembler is slow to load, and only training needs it. */
  static async create(initial: Weights, settings: AdamSettings): Promise<Adam> {
    const { compile } = await import('watr');
    return new Adam(initial, settings, compile(KERNEL));
  }
  private readonly settings: AdamSettings;

  private constructor(initial: Weights, settings: AdamSettings, code: Uint8Array) {
    this.settings = settings;
    const sizes = [...initial.values()].map(({ data }) => Math.ceil(data.length / LANES) * LANES);
    const total = sizes.reduce((a, b) => a + b, 0);
    const largest = Math.max(...sizes);
    const memory = new WebAssembly.Memory({ initial: Math.ceil(((3 * total + largest) * 4) / PAGE_BYTES) });
    this.state = new Float32Array(memory.buffer, 0, 3 * total);
    this.gradient = new Float32Array(memory.buffer, this.state.byteLength, largest);
    const { exports } = new WebAssembly.Instance(new WebAssembly.Module(code), { host: { memory } });
    this.kernel = (exports as { update: (...values: number[]) => void }).update;
    let offset = 0;
    for (const [index, [name, { shape, data }]] of [...initial].entries()) {
      this.state.set(data, offset);
      this.weights.set(name, { shape, data: this.state.subarray(offset, offset + data.length) });
      offset += sizes[index];
    }
  }

  /** `step` counts from 1. Only matrices decay. */
  update(gradients: Record<string, Values<Float32Array>>, step: number, rate: number): void {
    const { beta2, weightDecay } = this.settings;
    const corrected = (rate * Math.sqrt(1 - beta2 ** step)) / (1 - BETA1 ** step);
    const stride = this.state.byteLength / 3;
    for (const [name, { shape, data }] of this.weights) {
      this.gradient.set(gradients[name].data);
      const kept = shape.length > 1 ? 1 - rate * weightDecay : 1;
      const end = data.byteOffset + data.byteLength;
      this.kernel(data.byteOffset, end, stride, this.gradient.byteOffset, beta2, corrected, kept);
    }
  }
}
