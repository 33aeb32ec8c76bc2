// Has Oxigraph check 2,000 questions of each shape that the default mix lacks, and tests whether a question's words
// show that it is unanswerable.
import { join } from 'node:path';
import { toFoldedWords } from '../src/common/english/index.ts';
import { hashText, type Question, type Shape } from '../src/common/index.ts';
import { profileGraph, readGraph } from '../src/index.ts';
import { GuaranteeChecker } from '../test/support/guarantees.ts';
import { type BenchContext, timeQuerist } from './context.ts';
import { formatShare, generateUpTo } from './support/questions.ts';

const SHAPES: Shape[] = ['aggregate', 'negation', 'union', 'ordinal', 'range', 'time', 'unanswerable', 'false-premise'];
/** Each supplies what the earlier ones lack of `QUESTION_COUNT`. */
const GRAPHS = [
  'music.ttl.gz',
  'northwind',
  'world-cup-2014.tsv.gz',
  'periodic-table.csv',
  'star-wars.ttl.gz',
  'wikidata-27k.nt.gz',
];
const QUESTION_COUNT = 2000;

/** Equal numbers of both kinds for each query pattern. */
function matchByPattern(unanswerable: Question[], answerable: Question[]): Question[] {
  const getPattern = ({ sparql, mentions }: Question): string => sparql.replace(mentions[0]?.value ?? '', '');
  const others = Map.groupBy(answerable, getPattern);
  return unanswerable.flatMap((question) => {
    const other = others.get(getPattern(question))?.pop();
    return other ? [question, other] : [];
  });
}

/** Naive Bayes over words, names included, with two-fold cross-validation. Returns whether each prediction is correct. */
function classifyByWords(questions: Question[]): boolean[] {
  const getFold = ({ id, mentions }: Question): number => hashText(mentions[0]?.value ?? id) % 2;
  const getClass = ({ answerable }: Question): number => Number(answerable === false);
  const counts = [0, 1].map(() => [0, 1].map(() => ({ total: 0, words: new Map<string, number>() })));
  for (const question of questions) {
    const count = counts[getFold(question)][getClass(question)];
    count.total++;
    for (const word of new Set(toFoldedWords(question.question)))
      count.words.set(word, (count.words.get(word) ?? 0) + 1);
  }
  return questions.map((question) => {
    const [answerableScore, unanswerableScore] = counts[1 - getFold(question)].map(({ total, words }) =>
      toFoldedWords(question.question).reduce((sum, word) => sum + Math.log(((words.get(word) ?? 0) + 1) / total), 0),
    );
    return Number(unanswerableScore > answerableScore) === getClass(question);
  });
}

export async function run(context: BenchContext): Promise<void> {
  const totals = new Map(SHAPES.map((shape) => [shape, { questionCount: 0, violationCount: 0 }]));
  const matched: Question[] = [];
  for (const name of GRAPHS) {
    const incomplete = [...totals].filter(([, { questionCount }]) => questionCount < QUESTION_COUNT);
    if (!incomplete.length) break;
    const path = join(context.data, 'graphs', name);
    const profile = profileGraph(await readGraph(path));
    const checker = new GuaranteeChecker(timeQuerist(context, ['convert', path]).stdout);
    for (const [shape, total] of incomplete) {
      const questions = await generateUpTo(profile, { shapes: [shape], count: QUESTION_COUNT - total.questionCount });
      const violations = checker.findViolations(questions);
      for (const violation of violations.slice(0, 5)) console.error(violation);
      total.questionCount += questions.length;
      total.violationCount += violations.length;
      if (shape !== 'unanswerable') continue;
      const answerable = await generateUpTo(profile, { shapes: ['single'], count: 5 * QUESTION_COUNT });
      matched.push(...matchByPattern(questions, answerable));
    }
  }
  for (const [shape, { questionCount, violationCount }] of totals)
    context.report(shape, `${violationCount} breaches in ${questionCount} questions`);
  context.report('bag-of-words accuracy', formatShare(classifyByWords(matched)));
  const masked = matched.map((record) => ({
    ...record,
    question: record.question.replace(record.mentions[0]?.label ?? '', ''),
  }));
  context.report('the same, without the name', formatShare(classifyByWords(masked)));
}
