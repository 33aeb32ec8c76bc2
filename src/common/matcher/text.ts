// Matches one reply in prose.
import { getBooleanAnswer } from '../answers.ts';
import { isAbstention, rejectsQuestion } from './abstention.ts';
import { isNegated, offersOtherAnswer } from './assertions.ts';
import { findExplicitBoolean, findImpliedBoolean, picksAnswer } from './choices.ts';
import type { MatchContext } from './context.ts';
import { isGenericWord } from './names.ts';
import { type Annotation, annotateTokens } from './spans.ts';
import { matchesAt, type Token, tokenize } from './tokens.ts';

export interface TextMatch {
  /** The distinct indices of the answers that the reply asserts. */
  found: number[];
  /** It offers a wrong answer too. */
  hasExtra: boolean;
  /** It has no word besides the answers. */
  isExact: boolean;
  isAbstention: boolean;
  /** Without the answer prefix and the list markers. */
  tokens: Token[];
}

const REASONING = /^\s*<think>.*?<\/think>/s;
const ANSWER_PREFIX =
  /\b(?:answers?(?<!(?:not|n't|able to) answer)|antwort|respuesta|réponse)(?: (?:is|are|ist|lautet|es|est)\b\**:?(?! not)|\** ?:)/i;
const CITATION = /(?<=[\w.] ?)\[\d{1,2}\]/g;
const TABLE_HEADER = /^\|.*\n\|[ :|-]+$/m;
const LIST_MARKER = /^[ \t]*(?:\d{1,3}[.)]|[-*•])[ \t]+(?=\S)/gm;
const INLINE_LIST_MARKER = /(?:^|[,;]? )\d{1,2}[.)] (?=\D)/g;
const PREPOSITIONS = new Set(['in', 'on', 'at', 'by', 'en', 'im', 'am']);

/** Removes the model's reasoning, the text before "Answer:", citations, table headers and list markers. */
function extractAnswerText(reply: string): string {
  let text = reply.includes('<think>') ? reply.replace(REASONING, '') : reply;
  const parts = ANSWER_PREFIX.test(text) ? text.split(ANSWER_PREFIX) : [];
  const rest = parts.at(-1);
  if (rest && /[\p{L}\p{N}]/u.test(rest) && !/^\s*(?:unknown|unclear|clear|correct|based|in the)\b/i.test(rest))
    text = rest;
  if (text.includes('[')) text = text.replace(CITATION, '');
  if (text.includes('\n')) return text.replace(TABLE_HEADER, '').replace(LIST_MARKER, '');
  return /^\s*1[.)] .* 2[.)] /.test(text) ? text.trim().replace(INLINE_LIST_MARKER, '; ') : text;
}

/** Removes a repetition of the question from the start. */
function removeEcho(tokens: Token[], context: MatchContext): Token[] {
  const mayBeEcho =
    tokens.length > 2 &&
    context.key.question
      .slice(0, 3 + tokens[0].source.length)
      .toLowerCase()
      .includes(tokens[0].source.toLowerCase());
  const isEcho = mayBeEcho && matchesAt(tokens, 0, context.questionTokens);
  return isEcho ? tokens.slice(context.questionTokens.length) : tokens;
}

function hasOnlyAnswers({ tokens, coverage }: Annotation, context: MatchContext): boolean {
  const { articles, conjunctions } = context.language;
  return tokens.every((token, index) => {
    if (coverage[index]) return coverage[index].target.role === 'answer';
    if (articles.has(token.text) || conjunctions.has(token.text) || isGenericWord(token)) return true;
    // "in 1877", and a unit or noun from the question: "5 piers".
    if (index === 0) return PREPOSITIONS.has(token.text);
    return Boolean(context.targets[0].quantity) && !context.isStopWord(token) && context.isQuestionWord(token);
  });
}

export function matchText(reply: string, context: MatchContext): TextMatch {
  const { answers } = context.key;
  const allTokens = tokenize(extractAnswerText(reply), context.language);
  const tokens = removeEcho(allTokens, context);
  const reject = (declines: boolean): TextMatch => ({
    found: [],
    hasExtra: false,
    isExact: false,
    isAbstention: declines,
    tokens,
  });
  if (tokens.length === 0 && allTokens.length > 0) return reject(false);
  const truth = getBooleanAnswer(context.key);
  const explicit = truth === undefined ? undefined : findExplicitBoolean(tokens, context);
  const decide = (isRight: boolean, isExact = isRight): TextMatch => ({
    found: isRight ? [0] : [],
    hasExtra: false,
    isExact,
    isAbstention: false,
    tokens,
  });
  if (explicit !== undefined) return decide(explicit === truth);

  const annotation = annotateTokens(tokens, context);
  if (answers.length === 0) return reject(isAbstention(annotation, context) || rejectsQuestion(annotation, context));
  const spans = annotation.spans.filter(
    (span) => span.target.role === 'answer' && !isNegated(annotation, span, context),
  );
  const isExact = spans.length > 0 && hasOnlyAnswers(annotation, context);
  if (!isExact && (truth !== undefined || context.isEitherOr)) {
    if (isAbstention(annotation, context)) return reject(true);
    if (truth !== undefined) return decide(findImpliedBoolean(annotation, context) === truth);
    return decide(picksAnswer(annotation, context) === true, false);
  }
  if (spans.length === 0) {
    if (context.targets[0].quantity?.value === 0 && /^\W*none\b|^there (?:are|is|were) no\b(?! info)/i.test(reply))
      return decide(true, tokens.length === 1);
    return reject(isAbstention(annotation, context));
  }
  const hasDistractor = annotation.spans.some(
    (span) =>
      span.target.role === 'distractor' &&
      tokens[span.start].sentence <= tokens[spans[0].start].sentence &&
      !isNegated(annotation, span, context),
  );
  return {
    found:
      spans.length === 1 ? [spans[0].target.answerIndex] : [...new Set(spans.map(({ target }) => target.answerIndex))],
    hasExtra: hasDistractor || (!isExact && offersOtherAnswer(annotation, spans, context)),
    isExact,
    isAbstention: false,
    tokens,
  };
}
