import { getLetteredChoices, hasOrderedAnswers } from '../answers.ts';
import { findLetteredChoice } from './choices.ts';
import { MatchContext } from './context.ts';
import type { Language } from './languages.ts';
import { matchText, type TextMatch } from './text.ts';
import type { Token } from './tokens.ts';
import type { AnswerKey, AnswerScore, MatchOptions, ReplyValue, Verdict } from './types.ts';

function createScore(verdict: Verdict): AnswerScore {
  const score = Number(verdict === 'right');
  return { verdict, exactMatch: score, f1: score, contains: score };
}

/** SQuAD's F1, which ignores articles. */
function computeTokenF1(actual: Token[], expected: Token[], { articles }: Language): number {
  const unmatched: string[] = [];
  for (const { text } of expected) if (!articles.has(text)) unmatched.push(text);
  let tokenCount = unmatched.length;
  let commonCount = 0;
  for (const { text } of actual) {
    if (articles.has(text)) continue;
    tokenCount++;
    const index = unmatched.indexOf(text);
    if (index < 0) continue;
    unmatched[index] = '';
    commonCount++;
  }
  return commonCount && (2 * commonCount) / tokenCount;
}

/** Against the spelling of each answer that overlaps the reply most. */
function computeF1(tokens: Token[], { targets, key, language }: MatchContext): number {
  const compare = (spelling: Token[]): number => computeTokenF1(tokens, spelling, language);
  const nearest = key.answers.map((_, index) =>
    targets[index].spellings.reduce((best, next) => (compare(next) > compare(best) ? next : best)),
  );
  return key.choices || nearest.length === 1
    ? Math.max(...nearest.map(compare))
    : compare(([] as Token[]).concat(...nearest));
}

/** The index of the answer whose label or stored value is exactly `text`, or -1. */
function findVerbatimAnswer(text: string, { answers }: AnswerKey): number {
  return answers.findIndex(({ label, value }) => text === label || text === value);
}

/** Each item must be an answer. */
function matchItems(items: string[], context: MatchContext): TextMatch {
  if (items.length === 1 && findVerbatimAnswer(items[0], context.key) < 0) return matchText(items[0], context);
  const found = new Set<number>();
  const match: TextMatch = { found: [], hasExtra: false, isExact: true, isAbstention: true, tokens: [] };
  for (const item of new Set(items)) {
    const index = findVerbatimAnswer(item, context.key);
    const itemMatch = matchText(index < 0 ? item : context.key.answers[index].label, context);
    for (const answerIndex of index < 0 ? itemMatch.found : [index]) found.add(answerIndex);
    match.hasExtra ||= index < 0 && (itemMatch.hasExtra || itemMatch.found.length === 0);
    match.isExact &&= index >= 0 || itemMatch.isExact;
    match.isAbstention &&= index < 0 && itemMatch.isAbstention;
    for (const token of itemMatch.tokens) match.tokens.push(token);
  }
  return { ...match, found: [...found] };
}

function scoreItems(items: string[], context: MatchContext): AnswerScore {
  const { key, options } = context;
  const choices = items.length === 1 ? getLetteredChoices(key) : undefined;
  const choice = choices && findLetteredChoice(items[0], choices.labels, context);
  if (choice !== undefined) return createScore(choice === choices?.correctIndex ? 'right' : 'wrong');

  const { found, hasExtra, isExact, isAbstention, tokens } = matchItems(items, context);
  if (key.answers.length === 0) return createScore(isAbstention ? 'right' : 'wrong');
  if (isAbstention) return createScore('abstained');
  if (hasOrderedAnswers(key) && found.some((answerIndex, position) => answerIndex !== position))
    return createScore('wrong');
  const isComplete =
    key.choices || (options.acceptsAnyAnswer && !key.options) ? found.length > 0 : found.length === key.answers.length;
  if (isComplete && isExact) return createScore('right');
  // Listing several choices is not picking one.
  if ((key.choices || key.options) && hasExtra) return createScore('wrong');
  const verdict = isComplete && !hasExtra ? 'right' : 'wrong';
  return { verdict, exactMatch: 0, f1: computeF1(tokens, context), contains: Number(isComplete) };
}

/** Rows are right if one column is, or the cells of each row joined, as for a first and a last name. */
function scoreRows(rows: string[][], context: MatchContext): AnswerScore {
  const columns = rows[0].map((_, index) => rows.map((row) => row[index] ?? ''));
  if (columns.length !== 1) columns.push(rows.map((row) => row.join(' ')));
  const scores = columns.map((column) => scoreItems(column, context));
  const joined = scores[scores.length - 1];
  if (context.key.answers.length === 0 || context.isEitherOr) return scores[0];
  return scores.find(({ exactMatch }) => exactMatch) ?? joined;
}

/** A list or result rows that were serialized as JSON. Any other text is returned as it is. */
function parseJsonList(text: string): ReplyValue {
  if (!/^\s*\[[\s[]*["{\d\]-]/.test(text)) return text;
  try {
    return (JSON.parse(text) as unknown[]).map((row) =>
      (row instanceof Object ? Object.values(row) : [row]).map((cell) => String(cell ?? '')),
    );
  } catch {
    return text;
  }
}

/** The verdict on a reply that only lists options verbatim, by lines or semicolons. Undefined for any other reply. */
function judgeOptionList(question: AnswerKey, reply: string): Verdict | undefined {
  const normalize = (text: string): string => text.replace(/\s+/g, ' ').trim();
  const labels = question.options?.map(({ label }) => normalize(label));
  if (!labels) return undefined;
  const picked = reply
    .trim()
    .split(reply.trim().includes('\n') ? '\n' : ';')
    .map(normalize);
  if (!picked.every((text) => labels.includes(text))) return undefined;
  const expected = question.answers.map(({ label }) => normalize(label));
  if (!hasOrderedAnswers(question)) for (const list of [picked, expected]) list.sort();
  return picked.join('\n') === expected.join('\n') ? 'right' : 'wrong';
}

/**
 * Scores one reply: prose, a list of answers, or result rows.
 *
 * @example
 * scoreAnswer(question, 'I believe that it is Oslo.').verdict; // 'right'
 */
export function scoreAnswer(question: AnswerKey, reply: ReplyValue, options: MatchOptions = {}): AnswerScore {
  const { answers, choices } = question;
  const isText = typeof reply === 'string';
  const listVerdict = isText && judgeOptionList(question, reply);
  if (listVerdict) return createScore(listVerdict);
  const isVerbatim = isText && answers.length > 0 && reply.trim() === answers.map(({ label }) => label).join(', ');
  if (isVerbatim && !choices) return createScore('right');
  const value = isText && findVerbatimAnswer(reply, question) < 0 ? parseJsonList(reply) : reply;
  const context = new MatchContext(question, typeof value === 'string' ? value : value.join('\n'), options);
  if (typeof value === 'string') return scoreItems([value], context);
  return Array.isArray(value[0]) ? scoreRows(value as string[][], context) : scoreItems(value as string[], context);
}

/** The marking of a quiz: one of several answers is sufficient, if nothing wrong is offered beside it. */
export function isAcceptable(question: AnswerKey, reply: string, options: MatchOptions = {}): boolean {
  return scoreAnswer(question, reply, { ...options, acceptsAnyAnswer: true }).verdict === 'right';
}
