// Aggregates per-question scores into a report.
import { LEVELS, SHAPES } from '../common/index.ts';
import type { Graded } from './grade.ts';
import { CUTOFFS, type Cutoff, type RetrievalScore } from './retrieval.ts';

/** The format of a stored report. */
const REPORT_VERSION = 1;
/** The standard normal quantile for a two-sided 95% interval. */
const Z = 1.959964;

export type Interval = [low: number, high: number];

export interface RetrievalScores extends RetrievalScore {
  /** How many replies list what they retrieved. */
  questions: number;
  intervals: { recall: Interval; mrr: Interval; recallAt: Record<Cutoff, Interval> };
}

/** Means over a group of questions, from 0 to 100. Accuracy, abstention and hallucination add up to 100. */
export interface Scores {
  questions: number;
  accuracy: number;
  abstention: number;
  hallucination: number;
  exactMatch: number;
  f1: number;
  contains: number;
  /** 95% Wilson intervals. */
  intervals: Record<'accuracy' | 'abstention' | 'hallucination', Interval>;
  retrieval?: RetrievalScores;
}

export interface GradeReport {
  version: typeof REPORT_VERSION;
  overall: Scores;
  byLevel: Record<string, Scores>;
  byHops: Record<string, Scores>;
  byShape: Record<string, Scores>;
  /** A question counts under each predicate of its facts. */
  byPredicate: Record<string, Scores>;
  /** Over the replies that record it. */
  latencyMs?: { median: number; p95: number };
  /** Questions without a reply. They count as abstentions. */
  unanswered: number;
  /** Replies to no question of the set. */
  unmatched: number;
}

export function toPercent(share: number): number {
  return Math.round(10_000 * share) / 100;
}

/** For a mean of scores from 0 to 1 that are not all 0 or 1, the interval is conservative. */
export function computeWilsonInterval(sum: number, count: number): Interval {
  const center = (sum + Z ** 2 / 2) / (count + Z ** 2);
  const margin = (Z * Math.sqrt(Math.max(0, (sum * (count - sum)) / count) + Z ** 2 / 4)) / (count + Z ** 2);
  return [toPercent(Math.max(0, center - margin)), toPercent(center + margin)];
}

class ScoreAccumulator {
  private count = 0;
  private retrievalCount = 0;
  private readonly verdicts = { right: 0, abstained: 0, wrong: 0 };
  private readonly sums = { exactMatch: 0, f1: 0, contains: 0, recall: 0, precision: 0, complete: 0, mrr: 0 };
  private readonly recallSums = new Float64Array(CUTOFFS.length);

  add({ verdict, exactMatch, f1, contains, retrieval }: Graded): void {
    const { sums } = this;
    this.count++;
    this.verdicts[verdict]++;
    sums.exactMatch += exactMatch;
    sums.f1 += f1;
    sums.contains += contains;
    if (!retrieval) return;
    this.retrievalCount++;
    sums.recall += retrieval.recall;
    sums.precision += retrieval.precision;
    sums.complete += retrieval.complete;
    sums.mrr += retrieval.mrr;
    for (let index = 0; index < CUTOFFS.length; index++) this.recallSums[index] += retrieval.recallAt[CUTOFFS[index]];
  }

  getScores(): Scores {
    const { count, sums } = this;
    const { right, abstained, wrong } = this.verdicts;
    return {
      questions: count,
      accuracy: toPercent(right / count),
      abstention: toPercent(abstained / count),
      hallucination: toPercent(wrong / count),
      exactMatch: toPercent(sums.exactMatch / count),
      f1: toPercent(sums.f1 / count),
      contains: toPercent(sums.contains / count),
      intervals: {
        accuracy: computeWilsonInterval(right, count),
        abstention: computeWilsonInterval(abstained, count),
        hallucination: computeWilsonInterval(wrong, count),
      },
      ...(this.retrievalCount > 0 && { retrieval: this.getRetrievalScores() }),
    };
  }

  private getRetrievalScores(): RetrievalScores {
    const { retrievalCount: count, sums } = this;
    const mapCutoffs = <Value>(convert: (sum: number) => Value): Record<Cutoff, Value> =>
      Object.fromEntries(CUTOFFS.map((cutoff, index) => [cutoff, convert(this.recallSums[index])])) as Record<
        Cutoff,
        Value
      >;
    return {
      questions: count,
      recall: toPercent(sums.recall / count),
      precision: toPercent(sums.precision / count),
      complete: toPercent(sums.complete / count),
      mrr: toPercent(sums.mrr / count),
      recallAt: mapCutoffs((sum) => toPercent(sum / count)),
      intervals: {
        recall: computeWilsonInterval(sums.recall, count),
        mrr: computeWilsonInterval(sums.mrr, count),
        recallAt: mapCutoffs((sum) => computeWilsonInterval(sum, count)),
      },
    };
  }
}

const createAccumulator = (): ScoreAccumulator => new ScoreAccumulator();

class GroupedScores<Key extends string | number> {
  private readonly groups = new Map<Key, ScoreAccumulator>();

  add(key: Key, graded: Graded): void {
    this.groups.getOrInsertComputed(key, createAccumulator).add(graded);
  }

  getTable(order: readonly Key[] = [...this.groups.keys()].sort()): Record<string, Scores> {
    const table: [Key, Scores][] = [];
    for (const key of order) {
      const group = this.groups.get(key);
      if (group) table.push([key, group.getScores()]);
    }
    return Object.fromEntries(table);
  }
}

export class ReportBuilder {
  private readonly overall = new ScoreAccumulator();
  private readonly levels = new GroupedScores<string>();
  private readonly hops = new GroupedScores<number>();
  private readonly shapes = new GroupedScores<string>();
  private readonly predicates = new GroupedScores<string>();
  private readonly latencies: number[] = [];
  private unanswered = 0;

  add(graded: Graded): void {
    const { question, reply } = graded;
    this.overall.add(graded);
    this.levels.add(question.difficulty.level, graded);
    this.hops.add(question.hops, graded);
    this.shapes.add(question.shape, graded);
    const predicates: string[] = [];
    for (const fact of question.facts) if (!predicates.includes(fact[1])) predicates.push(fact[1]);
    for (const predicate of predicates) this.predicates.add(predicate, graded);
    if (!reply || reply.error) this.unanswered++;
    else if (reply.latencyMs !== undefined) this.latencies.push(reply.latencyMs);
  }

  build(unmatched: number): GradeReport {
    const latencies = Float64Array.from(this.latencies).sort();
    const getQuantile = (share: number): number => latencies[Math.ceil(share * latencies.length) - 1];
    return {
      version: REPORT_VERSION,
      overall: this.overall.getScores(),
      byLevel: this.levels.getTable(LEVELS),
      byHops: this.hops.getTable(),
      byShape: this.shapes.getTable(SHAPES),
      byPredicate: this.predicates.getTable(),
      ...(latencies.length > 0 && { latencyMs: { median: getQuantile(0.5), p95: getQuantile(0.95) } }),
      unanswered: this.unanswered,
      unmatched,
    };
  }
}
