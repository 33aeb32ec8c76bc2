// Measures how `difficulty` and `hardFor` change solver accuracy. SEED selects the questions; the weights
// were set on seed 1. EXTRA_GRAPH names one more graph to measure.
import { writeFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import { DatabaseSync } from 'node:sqlite';
import { FUNCTION_WORDS, toFoldedWords } from '../src/common/english/index.ts';
import { LEVELS, type Question } from '../src/common/index.ts';
import { listPredicateLabels } from '../src/generate/difficulty/index.ts';
import { type Profile, profileGraph, readGraph } from '../src/index.ts';
import { type BenchContext, timePeer } from './context.ts';
import { formatShare, generateUpTo, isCorrect, SEED } from './support/questions.ts';

type Solver = (questions: Question[]) => boolean[];

const QUESTION_COUNT = 200;

/** SQLite FTS5 with BM25 over one document a fact. A hit is a top-3 fact that has an answer at either end. */
function createRetriever({ directedPredicates, names }: Profile): Solver {
  const database = new DatabaseSync(':memory:');
  database.exec(
    "CREATE VIRTUAL TABLE facts USING fts5(text, subject UNINDEXED, object UNINDEXED, tokenize='porter'); BEGIN",
  );
  const insert = database.prepare('INSERT INTO facts VALUES (?, ?, ?)');
  for (const step of directedPredicates.filter(({ isForward }) => isForward)) {
    for (const node of step.sources) {
      for (const target of step.getTargets(node)) {
        const [subject, object] = [names.getEntity(node)?.answer, names.getTarget(step, target)?.answer];
        if (subject && object)
          insert.run(`${subject.label} ${step.predicate.phrasing.label} ${object.label}`, subject.value, object.value);
      }
    }
  }
  const search = database.prepare('SELECT subject, object FROM facts WHERE facts MATCH ? ORDER BY rank LIMIT 3');
  return (questions) =>
    questions.map((question) => {
      const words = toFoldedWords(question.question).filter((word) => !FUNCTION_WORDS.has(word));
      const rows = search.all(words.map((word) => `"${word}"`).join(' OR '));
      return rows.some((row) => Object.values(row).some((value) => isCorrect(question, String(value))));
    });
}

/** flan-t5-base picks one of four options, with no access to the graph. */
function createClosedBookSolver(context: BenchContext): Solver {
  return (questions) => {
    const path = join(context.scratch, 'questions.json');
    writeFileSync(path, JSON.stringify(questions));
    const picks: number[] = JSON.parse(timePeer(context, 'closed_book.py', [path]).stdout);
    return questions.map((question, index) => isCorrect(question, question.choices?.[picks[index]].value ?? ''));
  };
}

/** No fact holds a count or a "yes", so a retriever is not scored on those. */
function isRetrievable({ shape }: Question): boolean {
  return shape !== 'count' && shape !== 'yes-no';
}

async function measureSolver(
  context: BenchContext,
  name: string,
  profile: Profile,
  solve: Solver,
  choices?: number,
): Promise<void> {
  const options = { count: QUESTION_COUNT, choices };
  const figures: string[] = [];
  for (const difficulty of LEVELS)
    figures.push(
      `${difficulty} ${formatShare(solve((await generateUpTo(profile, { ...options, difficulty })).filter(isRetrievable)))}`,
    );
  context.report(`${name}: solved by level`, figures.join(', '));

  const set = (await generateUpTo(profile, { ...options, count: 2 * QUESTION_COUNT })).filter(isRetrievable);
  const solved = solve(set);
  const hardFor = set.map((question, index) => ({ question, verdict: solved[index] ? 'right' : 'wrong' }));
  const targeted = await generateUpTo(profile, { ...options, seed: SEED + 1, hardFor });
  const maxPredicateCount = Math.max(
    ...Map.groupBy(targeted.flatMap(listPredicateLabels), String)
      .values()
      .map(({ length }) => length),
  );
  const formatFailures = (outcomes: boolean[]): string => formatShare(outcomes.map((isSolved) => !isSolved));
  context.report(
    `${name}: failed by default, and with hardFor`,
    `${formatFailures(solved)}, ${formatFailures(solve(targeted.filter(isRetrievable)))}; the most frequent predicate has ${maxPredicateCount} of ${targeted.length}`,
  );
}

export async function run(context: BenchContext): Promise<void> {
  const paths = ['wikidata-27k.nt.gz', 'music.ttl.gz'].map((name) => join(context.data, 'graphs', name));
  const profiles = [];
  for (const path of [...paths, process.env.EXTRA_GRAPH ?? []].flat()) {
    const profile = profileGraph(await readGraph(path));
    await measureSolver(context, `${basename(path)}, retriever`, profile, createRetriever(profile));
    profiles.push(profile);
  }
  await measureSolver(context, 'wikidata-27k, flan-t5-base', profiles[0], createClosedBookSolver(context), 4);
}
