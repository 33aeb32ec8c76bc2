// The human-readable summary of an exploration.
import type { Exploration, ExploredQuestion, GroupStatus, QuestionGroup, Thresholds } from '../../../explore/index.ts';
import { escapeControlCharacters } from '../terminal.ts';

const GAPS_SHOWN = 5;

export function formatReadableLine({ question, answers }: ExploredQuestion): string {
  return escapeControlCharacters(
    `${question}${answers ? `\n    ${answers.map(({ label }) => label).join('; ')}` : ''}\n`,
  );
}

/** Counts only what was asked, never a seed that no source returned. */
function formatCoverage(groups: QuestionGroup[]): string[] {
  const formatCounts = (status?: GroupStatus): string => {
    const selected = groups.filter((group) => !status || group.status === status);
    return `${selected.length} (asked ${selected.reduce((sum, { count }) => sum + count, 0)} times)`;
  };
  const gaps = groups.filter(({ status }) => status === 'gap').slice(0, GAPS_SHOWN);
  return [
    `Different questions: ${formatCounts()}`,
    `  Answered: ${formatCounts('answered')}`,
    `  Off topic: ${formatCounts('off-topic')}`,
    `  Gaps: ${formatCounts('gap')}`,
    ...gaps.map(({ question, count }) => `${String(count).padStart(8)}  ${question}`),
  ];
}

export function formatSummary(
  { questions, searches }: Exploration,
  groups: QuestionGroup[],
  thresholds?: Thresholds,
): string {
  const countQuestions = (test: (question: ExploredQuestion) => unknown): number => questions.filter(test).length;
  const keptSeedCount = countQuestions(({ rejected, found }) => !rejected && !found);
  const lines = [
    ...(questions.some(({ answered }) => answered !== undefined) ? formatCoverage(groups) : []),
    `${searches} searches from ${countQuestions(({ source }) => source === 'seed')} seeds. Of ${countQuestions(({ found }) => found)} wordings that people ask, ${countQuestions(({ rejected, found }) => !rejected && found)} are kept${keptSeedCount ? `, followed by ${keptSeedCount} seeds` : ''}.`,
  ];
  const reasons = [...new Set(questions.flatMap(({ rejected }) => rejected ?? []))].sort();
  const rejections = reasons.map((reason) => `${countQuestions(({ rejected }) => rejected === reason)} ${reason}`);
  if (reasons.length > 0) lines.push(`Rejected: ${rejections.join(', ')}.`);
  if (thresholds) {
    const unlinked =
      thresholds.unlinkedRelevance === thresholds.relevance
        ? ''
        : ` --min-unlinked-relevance ${thresholds.unlinkedRelevance}`;
    lines.push(`Thresholds: --min-relevance ${thresholds.relevance}${unlinked} --min-fluency ${thresholds.fluency}`);
    if (thresholds.placeRelevance !== thresholds.relevance && countQuestions(({ placesOnly }) => placesOnly) > 0)
      lines.push(`A question that names only places needs a relevance of ${thresholds.placeRelevance}.`);
    const foreign = countQuestions(({ fluency }) => fluency === null);
    if (foreign > 0) lines.push(`${foreign} are not in English, so their fluency was not judged. --lm can judge it.`);
  }
  return lines.join('\n');
}
