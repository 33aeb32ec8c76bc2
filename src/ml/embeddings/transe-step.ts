// The workspace holds a row for each entity and relation, then scratch rows for each thread.
import { mix, Random } from '../../common/index.ts';
import { repeat } from '../webassembly.ts';
import { emitLaneSum, instantiate, type Workspace } from './workspace.ts';

export const BATCH_FACTS = 4096;
/** Two are used; the rest prevent false sharing between threads. */
export const SCRATCH_ROWS = 8;
/** A candidate with a smaller gradient is skipped, as most are after the first epochs. */
const MIN_GRADIENT = 0.003;

export interface TransEJob {
  workspace: Workspace;
  batches: number;
  rows: number;
  entities: number;
  /** [facts, 3], shuffled. */
  triples: Int32Array;
  negatives: number;
  rate: number;
  /** Turns distances into logits. */
  logitScale: number;
  seed: number;
}

export interface TransEKernels {
  /** The L1 distance. */
  distance(a: number, b: number): number;
  /** result = a + scale * b */
  combine(result: number, a: number, b: number, scale: number): void;
  /** Moves each component of `row` by `step` towards `query`, and accumulates the change in `moved`. */
  pull(query: number, row: number, moved: number, step: number): void;
  /** Scales to length one. */
  normalize(row: number): void;
}

export function buildTransEKernels(rowBytes: number): string {
  const emitRowLoop = (text: (offset: number) => string): string => repeat(rowBytes / 16, (index) => text(16 * index));
  const load = (row: string, offset: number): string => `(v128.load offset=${offset} (local.get ${row}))`;
  const store = (row: string, offset: number, value: string): string =>
    `(v128.store offset=${offset} (local.get ${row}) ${value})`;
  // Four accumulators, to break the dependency chain.
  const sum = (term: (offset: number) => string): string => `
    (local $sum0 v128) (local $sum1 v128) (local $sum2 v128) (local $sum3 v128)
    ${emitRowLoop((at) => `(local.set $sum${(at / 16) % 4} (f32x4.add (local.get $sum${(at / 16) % 4}) ${term(at)}))`)}
    (local.set $sum0 (f32x4.add
      (f32x4.add (local.get $sum0) (local.get $sum1)) (f32x4.add (local.get $sum2) (local.get $sum3))))
    ${emitLaneSum('$sum0')}`;
  return `
    (func (export "distance") (param $a i32) (param $b i32) (result f32)
      ${sum((at) => `(f32x4.abs (f32x4.sub ${load('$a', at)} ${load('$b', at)}))`)})
    (func (export "combine") (param $result i32) (param $a i32) (param $b i32) (param $scale f32) (local $s v128)
      (local.set $s (f32x4.splat (local.get $scale)))
      ${emitRowLoop((at) => store('$result', at, `(f32x4.add ${load('$a', at)} (f32x4.mul (local.get $s) ${load('$b', at)}))`))})
    (func (export "pull") (param $query i32) (param $row i32) (param $moved i32) (param $step f32)
      (local $s v128) (local $q v128) (local $x v128) (local $move v128)
      (local.set $s (f32x4.splat (local.get $step)))
      ${emitRowLoop(
        (at) => `(local.set $q ${load('$query', at)}) (local.set $x ${load('$row', at)})
          (local.set $move (f32x4.sub
            (v128.and (local.get $s) (f32x4.lt (local.get $x) (local.get $q)))
            (v128.and (local.get $s) (f32x4.lt (local.get $q) (local.get $x)))))
          ${store('$row', at, '(f32x4.add (local.get $x) (local.get $move))')}
          ${store('$moved', at, `(f32x4.add ${load('$moved', at)} (local.get $move))`)}`,
      )})
    (func $squaredLength (param $row i32) (result f32)
      ${sum((at) => `(f32x4.mul ${load('$row', at)} ${load('$row', at)})`)})
    (func (export "normalize") (param $row i32) (local $s v128)
      (local.set $s (f32x4.splat
        (f32.div (f32.const 1) (f32.sqrt (f32.add (call $squaredLength (local.get $row)) (f32.const 1e-12))))))
      ${emitRowLoop((at) => store('$row', at, `(f32x4.mul (local.get $s) ${load('$row', at)})`))})`;
}

export function createTransEStep(job: TransEJob, thread: number): (batch: number) => void {
  const { workspace, entities, triples, negatives, logitScale } = job;
  const { rowBytes } = workspace;
  const { distance, combine, pull, normalize } = instantiate<TransEKernels>(workspace);
  const query = (job.rows + thread * SCRATCH_ROWS) * rowBytes;
  const moved = query + rowBytes;
  const candidates = new Int32Array(negatives + 1);
  const weights = new Float64Array(negatives + 1);
  const batchesPerEpoch = Math.ceil(triples.length / 3 / BATCH_FACTS);

  /** One step on the cross-entropy of picking `answer` among random entities, by nearness to known ± relation. */
  function trainFact(
    known: number,
    relation: number,
    answer: number,
    sign: number,
    rate: number,
    random: Random,
  ): void {
    combine(query, known, relation, sign);
    candidates[0] = answer;
    for (let k = 1; k <= negatives; k++) candidates[k] = random.below(entities) * rowBytes;
    let nearest = Infinity;
    for (let k = 0; k <= negatives; k++) {
      weights[k] = distance(query, candidates[k]);
      if (weights[k] < nearest) nearest = weights[k];
    }
    let total = 0;
    for (let k = 0; k <= negatives; k++) {
      const logit = logitScale * (nearest - weights[k]);
      weights[k] = logit < -8 ? 0 : Math.exp(logit);
      total += weights[k];
    }
    combine(moved, moved, moved, -1);
    for (let k = 0; k <= negatives; k++) {
      const gradient = (k ? 0 : 1) - weights[k] / total;
      if (Math.abs(gradient) > MIN_GRADIENT) pull(query, candidates[k], moved, rate * gradient);
    }
    // The query's gradient is the negated sum of its candidates' gradients.
    combine(known, known, moved, -1);
    combine(relation, relation, moved, -sign);
    normalize(known);
    normalize(answer);
  }

  return (batch) => {
    const random = new Random(mix(job.seed, batch) >> 2);
    const start = 3 * BATCH_FACTS * (batch % batchesPerEpoch);
    const end = Math.min(triples.length, start + 3 * BATCH_FACTS);
    const rate = job.rate * (1 - batch / job.batches);
    for (let at = start; at < end; at += 3) {
      const head = triples[at] * rowBytes;
      const relation = triples[at + 1] * rowBytes;
      const tail = triples[at + 2] * rowBytes;
      if (random.chance(0.5)) trainFact(head, relation, tail, 1, rate, random);
      else trainFact(tail, relation, head, -1, rate, random);
    }
  };
}
