// The agreement of the matcher, exact match and Ragas's non-LLM metric with a blind judge.
// Usage: node bench/matcher/agreement.ts DIRECTORY VERDICTS PYTHON
// DIRECTORY is the output of collect.ts. VERDICTS has lines of {"id", "verdict": "right" | "wrong" | "abstained"}.
// PYTHON has ragas and rapidfuzz.
import { execFileSync } from 'node:child_process';
import { join } from 'node:path';
import * as z from 'zod';
import { toFoldedWords } from '../../src/common/english/index.ts';
import { readJsonLines } from '../../src/common/index.ts';
import { type Graded, listVerdicts, readReplies } from '../../src/evaluation/index.ts';
import { computeWilsonInterval } from '../../src/evaluation/scores.ts';
import { formatAllAnswers, readQuestions } from '../../src/export/index.ts';
import { root } from '../context.ts';

const verdictSchema = z.object({ id: z.string(), verdict: z.enum(['right', 'wrong', 'abstained']) });
const [directory, verdictsPath, python] = process.argv.slice(2);
const judged = new Map<string, string>();
for await (const { value } of readJsonLines(verdictsPath)) {
  const { id, verdict } = verdictSchema.parse(value);
  judged.set(id, verdict);
}
const results = (
  await listVerdicts(readQuestions(join(directory, 'set.jsonl')), readReplies(join(directory, 'replies.jsonl')))
).filter(({ question }) => judged.has(question.id));

/** Declining a question that has no answer is right, whichever of the two labels the judge gave it. */
function getJudgement({ question }: Graded): string | undefined {
  const verdict = judged.get(question.id);
  return verdict === 'abstained' && question.answers.length === 0 ? 'right' : verdict;
}

function countAgreements(isRight: (result: Graded, index: number) => boolean): number {
  return results.filter((result, index) => isRight(result, index) === (getJudgement(result) === 'right')).length;
}

function printRow(name: string, count: number): void {
  const [low, high] = computeWilsonInterval(count, results.length);
  console.log(
    `| ${name} | ${count} of ${results.length} | ${((100 * count) / results.length).toFixed(1)}% (${low} to ${high}) |`,
  );
}

/** SQuAD's normalization: no letter case, punctuation or articles. */
function normalize(text: string): string {
  return toFoldedWords(text)
    .filter((word) => !/^(?:a|an|the)$/.test(word))
    .join(' ');
}

const pairs = results.map(({ question, reply }) => [formatAllAnswers(question), String(reply?.answer)]);
const script = join(root, 'bench/peers/ragas_similarity.py');
const similarities: number[] = JSON.parse(
  execFileSync(python, [script], { input: JSON.stringify(pairs), encoding: 'utf8' }),
);
const countAtThreshold = (threshold: number): number => countAgreements((_, index) => similarities[index] >= threshold);

printRow(
  'matcher: right, wrong or abstained',
  results.filter((result) => result.verdict === getJudgement(result)).length,
);
printRow(
  'matcher: right or not',
  countAgreements(({ verdict }) => verdict === 'right'),
);
printRow(
  'exact match: right or not',
  countAgreements((_, index) => normalize(pairs[index][0]) === normalize(pairs[index][1])),
);
printRow('Ragas NonLLMStringSimilarity, threshold 0.5', countAtThreshold(0.5));
printRow(
  'the same, at its best threshold for these replies',
  Math.max(...[...similarities, Infinity].map(countAtThreshold)),
);
