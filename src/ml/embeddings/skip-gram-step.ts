// The workspace holds an input row for each word, then an output row for each, then a table of the sigmoid.
import { END_OF_SENTENCE, mix, Random } from '../../common/index.ts';
import { repeat } from '../webassembly.ts';
import { emitLaneSum, instantiate, type Workspace } from './workspace.ts';

export const BATCH_TOKENS = 20_000;
export const SIGMOID_STEPS = 1024;
/** The table spans [-SIGMOID_RANGE, SIGMOID_RANGE]. */
export const SIGMOID_RANGE = 8;
/** Probabilities are fixed-point integers with this denominator. */
export const PROBABILITY_SCALE = 2 ** 30;
/** The final learning rate as a fraction of the initial one. */
const FINAL_RATE_RATIO = 0.004;

export interface SkipGramJob {
  workspace: Workspace;
  batches: number;
  words: number;
  tokens: Int32Array;
  /** For each word, the probability that an occurrence survives subsampling. */
  keepProbabilities: Int32Array;
  /** Words, each as often as it should be drawn as a negative. Its length is a power of two. */
  noise: Int32Array;
  window: number;
  negatives: number;
  rate: number;
  seed: number;
}

/** Where, after the rows, the threads' lists of targets start. Each list has cache lines of its own. */
export const LISTS_OFFSET = 4 * SIGMOID_STEPS + 128;
export const LIST_BYTES = 256;

/**
 * `learn(input, list, rate)` makes one step of logistic regression between an input row and the listed output rows:
 * the first is the true word and the rest are noise. All dot products come first, so that their loads overlap.
 */
export function buildSkipGramKernel(rowBytes: number, negatives: number, sigmoidAddress: number): string {
  const mapTargets = (text: (k: number) => string): string => repeat(negatives + 1, text);
  const emitAddress = (row: string): string => `(i32.add (local.get ${row}) (local.get $i))`;
  const emitRowLoop = (body: string): string => `
    (local.set $i (i32.const 0))
    (loop $next
      (local.set $x (v128.load ${emitAddress('$input')}))
      ${body}
      (br_if $next (i32.lt_u (local.tee $i (i32.add (local.get $i) (i32.const 16))) (i32.const ${rowBytes}))))`;
  const emitMultiplyAdd = (sum: string, a: string, b: string): string =>
    `(f32x4.add (local.get ${sum}) (f32x4.mul (local.get ${a}) (local.get ${b})))`;
  const sigmoid = (value: string): string => `
    (local.set $cell (i32.trunc_sat_f32_u
      (f32.mul (f32.add ${value} (f32.const ${SIGMOID_RANGE})) (f32.const ${SIGMOID_STEPS / 2 / SIGMOID_RANGE}))))
    (f32.load offset=${sigmoidAddress} (i32.shl
      (select (local.get $cell) (i32.const ${SIGMOID_STEPS - 1}) (i32.lt_u (local.get $cell) (i32.const ${SIGMOID_STEPS})))
      (i32.const 2)))`;
  return `(func (export "learn") (param $input i32) (param $list i32) (param $rate f32)
    (local $i i32) (local $cell i32) (local $x v128) (local $y v128) (local $moved v128)
    ${mapTargets((k) => `(local $row${k} i32) (local $dot${k} v128) (local $step${k} v128)`)}
    ${mapTargets((k) => `(local.set $row${k} (i32.load offset=${4 * k} (local.get $list)))`)}
    ${emitRowLoop(
      mapTargets(
        (k) =>
          `(local.set $y (v128.load ${emitAddress(`$row${k}`)})) (local.set $dot${k} ${emitMultiplyAdd(`$dot${k}`, '$x', '$y')})`,
      ),
    )}
    ${mapTargets(
      (k) => `(local.set $step${k} (f32x4.splat
        (f32.mul (local.get $rate) (f32.sub (f32.const ${k ? 0 : 1}) ${sigmoid(emitLaneSum(`$dot${k}`))}))))`,
    )}
    ${emitRowLoop(`
      (local.set $moved (local.get $x))
      ${mapTargets(
        (k) => `(local.set $y (v128.load ${emitAddress(`$row${k}`)}))
          (local.set $moved ${emitMultiplyAdd('$moved', `$step${k}`, '$y')})
          (v128.store ${emitAddress(`$row${k}`)} ${emitMultiplyAdd('$y', `$step${k}`, '$x')})`,
      )}
      (v128.store ${emitAddress('$input')} (local.get $moved))`)})`;
}

export function createSkipGramStep(job: SkipGramJob, thread: number): (batch: number) => void {
  const { workspace, words, tokens, keepProbabilities, noise, window, negatives } = job;
  const { rowBytes } = workspace;
  const { learn } = instantiate<{ learn(input: number, list: number, rate: number): void }>(workspace);
  const listAddress = 2 * words * rowBytes + LISTS_OFFSET + thread * LIST_BYTES;
  const list = new Int32Array(workspace.memory.buffer, listAddress, negatives + 1);
  const sentence = new Int32Array(BATCH_TOKENS);
  const batchesPerEpoch = Math.ceil(tokens.length / BATCH_TOKENS);

  function trainSentence(length: number, rate: number, random: Random): void {
    for (let center = 0; center < length; center++) {
      const radius = 1 + random.below(window);
      const word = sentence[center];
      list[0] = (words + word) * rowBytes;
      // Negatives are read sequentially from a random offset in the shuffled table, for cache locality.
      let drawn = random.below(noise.length);
      for (let near = Math.max(0, center - radius); near <= center + radius && near < length; near++) {
        if (near === center) continue;
        for (let k = 1; k <= negatives;) {
          const other = noise[drawn++ & (noise.length - 1)];
          if (other !== word) list[k++] = (words + other) * rowBytes;
        }
        learn(sentence[near] * rowBytes, listAddress, rate);
      }
    }
  }

  return (batch) => {
    const random = new Random(mix(job.seed, batch) >> 2);
    const start = (batch % batchesPerEpoch) * BATCH_TOKENS;
    const end = Math.min(tokens.length, start + BATCH_TOKENS);
    const rate = job.rate * Math.max(FINAL_RATE_RATIO, 1 - batch / job.batches);
    let length = 0;
    for (let i = start; i < end; i++) {
      const word = tokens[i];
      if (word !== END_OF_SENTENCE && random.below(PROBABILITY_SCALE) < keepProbabilities[word])
        sentence[length++] = word;
      if (word !== END_OF_SENTENCE && i < end - 1) continue;
      trainSentence(length, rate, random);
      length = 0;
    }
  };
}
