// Grades replies, and checks them against a floor and a baseline.
import { InputError } from '../common/index.ts';
import type { Questions } from '../export/index.ts';
import { type Comparison, compareVerdicts, type Outcome } from './comparison.ts';
import { type Graded, type GradeOptions, Grader, type Replies, runGraders } from './grade.ts';
import type { GradeReport, Scores } from './scores.ts';

export interface GateOptions extends Omit<GradeOptions, 'onGraded'> {
  /** An earlier system's replies to the same set. A significant drop from them fails the gate. */
  baseline?: Replies;
  /** The lowest overall accuracy that passes, from 0 to 100. */
  minScore?: number;
  /** Return every question's result, which holds the whole set in memory. Default: only with a baseline. */
  keepsResults?: boolean;
}

export interface GateResult {
  name: 'min-score' | 'baseline';
  passed: boolean;
  message: string;
}

export interface GateRun {
  report: GradeReport & { baseline?: Comparison & { overall: Scores }; gates: GateResult[]; passed: boolean };
  /** In the set's order. */
  results: Graded[];
}

function checkMinScore({ accuracy }: Scores, minScore: number): GateResult {
  const passed = accuracy >= minScore;
  return {
    name: 'min-score',
    passed,
    message: `Accuracy is ${accuracy}, ${passed ? 'not ' : ''}below the floor of ${minScore}.`,
  };
}

function checkBaseline(current: Scores, baseline: Scores, comparison: Comparison): GateResult {
  const { newlyFailing, newlyPassing, pValue, isRegression } = comparison;
  const significance = pValue < 0.0001 ? 'p < 0.0001' : `p = ${pValue.toPrecision(2)}`;
  const message =
    `Accuracy went from ${baseline.accuracy} to ${current.accuracy}, ${isRegression ? 'a' : 'no'} significant drop ` +
    `(${newlyFailing.length} newly failing, ${newlyPassing.length} newly passing, ${significance}).`;
  return { name: 'baseline', passed: !isRegression, message };
}

/**
 * Grades `replies`, and reports whether they pass each gate.
 *
 * @example
 * const { report } = await runGate(readQuestions('set.jsonl'), readReplies('new.jsonl'), { baseline: readReplies('old.jsonl') });
 */
export async function runGate(questions: Questions, replies: Replies, options: GateOptions = {}): Promise<GateRun> {
  const { baseline, minScore, keepsResults, onProgress } = options;
  if (minScore !== undefined && !(minScore >= 0 && minScore <= 100))
    throw new InputError(`Option minScore: expected a number from 0 to 100, but got ${minScore}`);
  const results: Graded[] = [];
  const wasRight = new Set<number>();
  const keep = (graded: Graded): void => {
    results[graded.index] = graded;
  };
  const graders = [await Grader.create(replies, { ...options, onGraded: keepsResults || baseline ? keep : undefined })];
  if (baseline) {
    const onGraded = ({ index, verdict }: Graded): unknown => verdict === 'right' && wasRight.add(index);
    graders.push(await Grader.create(baseline, { ...options, onGraded }));
  }
  const [current, previous] = await runGraders(questions, graders, onProgress);
  const gates = minScore === undefined ? [] : [checkMinScore(current.overall, minScore)];
  const report: GateRun['report'] = { ...current, gates, passed: true };
  if (baseline) {
    if (previous.unanswered === previous.overall.questions)
      throw new InputError('Every reply of the baseline is an error, so there is nothing to compare with.');
    // A question that the baseline never saw would otherwise count as a gain, and could hide a regression.
    const isPaired = ({ question }: Graded): boolean => graders[1].hasReply(question);
    const comparison = compareVerdicts(
      results.filter(isPaired).map(({ question: { id, variantOf }, index, verdict }): Outcome => {
        return { id, variantOf, wasRight: wasRight.has(index), isRight: verdict === 'right' };
      }),
    );
    report.baseline = { ...comparison, overall: previous.overall };
    gates.push(checkBaseline(current.overall, previous.overall, comparison));
  }
  report.passed = gates.every(({ passed }) => passed);
  return { report, results };
}
