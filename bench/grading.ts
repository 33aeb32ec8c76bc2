// The time to grade a large set, and the error rates of the regression gate.
import { join } from 'node:path';
import { type Question, writePieces } from '../src/common/index.ts';
import { type BenchContext, describeTiming, timeQuerist } from './context.ts';
import { simulateGate } from './support/gate-simulation.ts';

const REPLY_COUNT = 100_000;
const SIMULATED_RUNS = 10_000;

const listLabels = ({ answers }: Question): string => answers.map(({ label }) => label).join(', ');

/** In each style, 7 replies in 10 are to their own question, 2 are to another, and 1 abstains. */
const STYLES: Record<string, (question: Question) => string> = {
  'short answers': listLabels,
  prose: (question) => `According to the passages, it is ${listLabels(question)}.`,
};

export async function run(context: BenchContext): Promise<void> {
  const graph = join(context.data, 'graphs/wikidata-27k.nt.gz');
  const { stdout } = timeQuerist(context, ['generate', graph, '-n', `${REPLY_COUNT}`]);
  const questions: Question[] = stdout
    .trim()
    .split('\n')
    .map((line) => JSON.parse(line));
  const [set, replies] = ['set.jsonl', 'replies.jsonl'].map((name) => join(context.scratch, name));
  await writePieces(set, [stdout]);
  for (const [style, formatReply] of Object.entries(STYLES)) {
    const lines = questions.map(({ id }, index) => {
      const source = questions[index % 10 < 7 ? index : index - 5];
      const answer = index % 10 === 9 ? "I don't know." : formatReply(source);
      return `${JSON.stringify({ id, answer, passages: source.passages })}\n`;
    });
    await writePieces(replies, lines);
    const timing = timeQuerist(context, ['grade', set, replies, '--json']);
    context.report(
      `grade ${REPLY_COUNT} replies, ${style}`,
      `${describeTiming(timing)}, accuracy ${JSON.parse(timing.stdout).overall.accuracy}`,
    );
  }
  for (const noise of [0, 0.1, 0.2, 0.3, 0.4]) {
    const [power, falseAlarms] = [0.1, 0].map((drop) => (100 * simulateGate(noise, drop, SIMULATED_RUNS)).toFixed(1));
    context.report(
      `gate, ${100 * noise}% of verdicts differ between runs`,
      `catches ${power}%, false alarms ${falseAlarms}%`,
    );
  }
}
