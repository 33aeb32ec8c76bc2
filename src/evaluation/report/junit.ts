import { escapeMarkup, XML_DECLARATION } from '../../export/index.ts';
import type { GateResult, GateRun } from '../gate.ts';
import type { Graded } from '../grade.ts';
import { formatActual, formatExpected } from './labels.ts';

function formatGateCase({ name, passed, message }: GateResult): string {
  const body = passed
    ? `<system-out>${escapeMarkup(message)}</system-out>`
    : `<failure message="${escapeMarkup(message)}"/>`;
  return `    <testcase classname="querist.gate" name="${name}">${body}</testcase>\n`;
}

function formatQuestionCase(graded: Graded, isNewFailure: boolean): string {
  const { question, verdict, reply } = graded;
  const message = `${isNewFailure ? 'Newly failing. ' : ''}Expected: ${formatExpected(graded)}`;
  const details = `Reply: ${formatActual(graded)}\nProof: ${question.explanation}`;
  const failure =
    verdict === 'right'
      ? ''
      : `<failure type="${verdict}" message="${escapeMarkup(message)}">${escapeMarkup(details)}</failure>`;
  const name = escapeMarkup(`${question.id} ${question.question}`);
  const seconds = ((reply?.latencyMs ?? 0) / 1000).toFixed(3);
  return `    <testcase classname="querist.${question.shape}" name="${name}" time="${seconds}">${failure}</testcase>\n`;
}

/** JUnit XML: a suite with a test case for each question, and one with a test case for each gate. */
export function* formatJunitReport({ report, results }: GateRun): Generator<string> {
  const { gates, baseline } = report;
  const newlyFailing = new Set(baseline?.newlyFailing);
  const failureCount = results.filter(({ verdict }) => verdict !== 'right').length;
  const failedGateCount = gates.filter(({ passed }) => !passed).length;
  yield XML_DECLARATION;
  yield `<testsuites name="querist" tests="${results.length + gates.length}" failures="${failureCount + failedGateCount}">\n`;
  yield `  <testsuite name="questions" tests="${results.length}" failures="${failureCount}" errors="0">\n`;
  for (const graded of results) yield formatQuestionCase(graded, newlyFailing.has(graded.question.id));
  yield '  </testsuite>\n';
  if (gates.length > 0) {
    yield `  <testsuite name="gates" tests="${gates.length}" failures="${failedGateCount}" errors="0">\n`;
    yield `${gates.map(formatGateCase).join('')}  </testsuite>\n`;
  }
  yield '</testsuites>\n';
}
