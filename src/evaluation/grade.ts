import { InputError, type OnProgress, type Question } from '../common/index.ts';
import { type AnswerScore, type ReplyValue, SurnameIndex, scoreAnswer } from '../common/matcher/index.ts';
import type { Questions } from '../export/index.ts';
import { extractQuery, type QueryText } from './queries/extract.ts';
import type { Reply } from './replies.ts';
import { type RetrievalScore, scoreRetrieval } from './retrieval.ts';
import { type GradeReport, ReportBuilder } from './scores.ts';

export type Replies = Iterable<Reply> | AsyncIterable<Reply>;
export type QueryResult = { rows: string[][]; error?: undefined } | { error: string };

/** One question's verdict, and its scores from 0 to 1. */
export interface Graded extends AnswerScore {
  question: Question;
  /** The question's position in the set, from 0. */
  index: number;
  reply?: Reply;
  retrieval?: RetrievalScore;
  /** Set if the reply is a query. */
  queryResult?: QueryResult;
}

export interface GradeOptions {
  /** The language of the replies, as a BCP 47 tag. Default: each question's own. */
  lang?: string;
  /** Runs replies that are SPARQL or SQL. Without it, such a reply is an error. */
  executor?: { execute(query: QueryText): Promise<QueryResult> };
  /** Called once for each question, not always in the set's order. */
  onGraded?: (graded: Graded) => void;
  onProgress?: OnProgress;
}

const NO_SCORE = { exactMatch: 0, f1: 0, contains: 0 };
const PROGRESS_INTERVAL = 256;

/** Grades one system's replies. Several graders can share one pass over a set. */
export class Grader {
  private readonly byId = new Map<string, Reply>();
  private readonly byText = new Map<string, Reply>();
  private readonly matched = new Set<Reply>();
  private readonly report = new ReportBuilder();
  /** Verdicts that depend on a surname being unique, which is known only at the end of the set. */
  private readonly deferred: { graded: Graded; value: ReplyValue }[] = [];
  private readonly options: GradeOptions;

  private constructor(options: GradeOptions) {
    this.options = options;
  }

  static async create(replies: Replies, options: GradeOptions): Promise<Grader> {
    const grader = new Grader(options);
    for await (const reply of replies) {
      const [index, key] = reply.id ? [grader.byId, reply.id] : [grader.byText, reply.question?.trim() ?? ''];
      if (index.has(key)) throw new InputError(`There are two replies to "${key}". Keep one.`);
      index.set(key, reply);
    }
    return grader;
  }

  /** Returns a promise only if the reply is a query, since awaiting every question would dominate the time. */
  add(question: Question, index: number): Promise<void> | void {
    const reply = this.findReply(question);
    if (reply) this.matched.add(reply);
    if (!reply || reply.error) return this.emit({ question, index, reply, verdict: 'abstained', ...NO_SCORE });
    const query = extractQuery(reply);
    if (!query || question.answers.some(({ label }) => label === reply.answer))
      return this.score(question, index, reply);
    const { executor } = this.options;
    if (!executor)
      throw new InputError(`The reply to ${question.id} is a query. Name the data to run it on, with --data.`);
    return executor.execute(query).then((queryResult) => {
      if (queryResult.error === undefined) this.score(question, index, reply, queryResult);
      else this.emit({ question, index, reply, verdict: 'wrong', ...NO_SCORE, queryResult });
    });
  }

  hasReply(question: Question): boolean {
    const reply = this.findReply(question);
    return reply !== undefined && !reply.error;
  }

  finish(surnames: SurnameIndex): GradeReport {
    if (this.matched.size === 0)
      throw new InputError('No reply matches a question of the set. Each needs its question\'s "id", or its text.');
    const options = { lang: this.options.lang, isSurnameShared: (label: string) => surnames.isShared(label) };
    for (const { graded, value } of this.deferred)
      this.emit({ ...graded, ...scoreAnswer(graded.question, value, options) });
    return this.report.build(this.byId.size + this.byText.size - this.matched.size);
  }

  private findReply({ id, question }: Question): Reply | undefined {
    return this.byId.get(id) ?? this.byText.get(question.trim());
  }

  private score(question: Question, index: number, reply: Reply, queryResult?: { rows: string[][] }): void {
    const value = queryResult?.rows ?? reply.answer;
    let usesSurname = false;
    const isSurnameShared = (): boolean => {
      usesSurname = true;
      return false;
    };
    const { verdict, exactMatch, f1, contains } = scoreAnswer(question, value, {
      lang: this.options.lang,
      isSurnameShared,
    });
    const retrieved = reply.passages ?? reply.sources;
    const retrieval = retrieved && scoreRetrieval(question, retrieved);
    const graded = { question, index, reply, verdict, exactMatch, f1, contains, retrieval, queryResult };
    if (usesSurname) this.deferred.push({ graded, value });
    else this.emit(graded);
  }

  private emit(graded: Graded): void {
    this.report.add(graded);
    this.options.onGraded?.(graded);
  }
}

/** Streams `questions` once through every grader, and returns their reports. */
export async function runGraders(
  questions: Questions,
  graders: Grader[],
  onProgress?: OnProgress,
): Promise<GradeReport[]> {
  const surnames = new SurnameIndex();
  let index = 0;
  for await (const question of questions) {
    surnames.add(question);
    let isSlow = false;
    for (const grader of graders) {
      const pending = grader.add(question, index);
      if (pending) await pending;
      isSlow ||= pending !== undefined;
    }
    if (++index % PROGRESS_INTERVAL === 0 || isSlow) onProgress?.('Grading', index);
  }
  if (index === 0) throw new InputError('The set has no questions.');
  return graders.map((grader) => grader.finish(surnames));
}

/**
 * Scores a system's replies against a set.
 *
 * @example
 * const { overall, byLevel } = await grade(readQuestions('set.jsonl'), [{ id: 'q-5f1c9a2e7b30', answer: 'Oslo' }]);
 */
export async function grade(questions: Questions, replies: Replies, options: GradeOptions = {}): Promise<GradeReport> {
  const [report] = await runGraders(questions, [await Grader.create(replies, options)], options.onProgress);
  return report;
}

/** The verdict on each question that has a reply, in the set's order. */
export async function listVerdicts(
  questions: Questions,
  replies: Replies,
  options: GradeOptions = {},
): Promise<Graded[]> {
  const results: Graded[] = [];
  await grade(questions, replies, { ...options, onGraded: (graded) => results.push(graded) });
  return results.filter(({ reply }) => reply && !reply.error).sort((a, b) => a.index - b.index);
}
