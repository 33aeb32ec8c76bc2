// Tells which of the names and values in a reply it asserts as the answer.
import type { MatchContext } from './context.ts';
import { getCountries } from './languages.ts';
import { isGenericWord } from './names.ts';
import type { Annotation, TargetSpan } from './spans.ts';
import { isClauseStart, joinTokens, type Token } from './tokens.ts';

const MAX_NEGATION_DISTANCE = 3;
const MAX_ITEM_TOKENS = 6;
/** A sentence that has this share of the question's content words is the reply's direct answer. */
const MIN_RESTATED_SHARE = 0.7;
const HEDGES = new Set(['maybe', 'perhaps', 'possibly', 'also']);

export function hasNegation(tokens: Token[], { language }: MatchContext): boolean {
  return tokens.some(({ text }) => language.negations.has(text));
}

/** "not Oslo", "rather than Oslo", "Oslo is not". A negation that repeats the question's own does not count. */
export function isNegated(
  { tokens, coverage }: Annotation,
  { start, end }: TargetSpan,
  context: MatchContext,
): boolean {
  const isNegation = (index: number): boolean => !coverage[index] && context.language.negations.has(tokens[index].text);
  const isAffirmativeQuestion = (): boolean => !hasNegation(context.questionTokens, context);
  for (let index = start - 1; index >= start - MAX_NEGATION_DISTANCE && !isClauseStart(tokens, index + 1); index--) {
    if (coverage[index] || tokens[index].text === 'but') break;
    if (isNegation(index)) return index === start - 1 || isAffirmativeQuestion();
    if (/^(?:rather|instead)$/.test(tokens[index].text)) return true;
  }
  for (let index = end; index < end + 2 && !isClauseStart(tokens, index); index++) {
    if (isNegation(index)) return isAffirmativeQuestion();
    if (!/^(?:is|are|was|were|does|do|did|has)$/.test(tokens[index].text)) break;
  }
  return false;
}

/** Whether the token is outside every span, and could be an answer of the expected kind. */
export function isCandidate({ tokens, coverage }: Annotation, index: number, context: MatchContext): boolean {
  const token = tokens[index];
  if (coverage[index] || context.isStopWord(token) || isGenericWord(token)) return false;
  const [target] = context.targets;
  const isNumeric = target?.quantity || target?.date;
  const isOfKind = isNumeric
    ? token.isNumber || context.language.numerals.has(token.text)
    : token.isCapitalized || (token.isNumber && target?.spellings[0].some(({ isNumber }) => isNumber));
  return Boolean(isOfKind) && !context.isQuestionWord(token);
}

/** Whether a list item that is no answer adjoins `span` in the direction `step`: "Oslo or Bergen". */
function hasAdjacentItem(annotation: Annotation, span: TargetSpan, step: 1 | -1, context: MatchContext): boolean {
  const { tokens, coverage } = annotation;
  const { conjunctions, articles } = context.language;
  const getGap = (index: number): string => tokens[step > 0 ? index : index + 1].gap;
  let index = step > 0 ? span.end : span.start - 1;
  let separators = '';
  let conjunction = '';
  for (; tokens[index]; index += step) {
    separators += getGap(index);
    const { text } = tokens[index];
    if (coverage[index] || !(conjunctions.has(text) || articles.has(text) || HEDGES.has(text))) break;
    if (conjunctions.has(text)) conjunction = text;
  }
  if (!tokens[index] || /[.!?:(]/.test(separators) || !(conjunction || /[,;\n|/]/.test(separators))) return false;
  if (coverage[index]) return coverage[index]?.target.role === 'distractor';

  const item = [tokens[index]];
  let next = index + step;
  for (; item.length <= MAX_ITEM_TOKENS && !isClauseStart(tokens, step > 0 ? next : next + 1); next += step) {
    if (conjunctions.has(tokens[next].text)) break;
    item.push(tokens[next]);
  }
  // A heading, such as "Source:".
  if (step > 0 && tokens[next]?.gap.includes(':')) return false;
  const isWholeItem = item.length <= MAX_ITEM_TOKENS && item.every((token) => !context.isStopWord(token));
  const isBareList = !tokens.some(
    (token, at) =>
      !coverage[at] && context.isStopWord(token) && !conjunctions.has(token.text) && !articles.has(token.text),
  );
  const isLowerCase = !tokens[span.start].isCapitalized && !tokens[span.start].isNumber;
  const isUncasedItem = isLowerCase && isWholeItem && item.length <= 2 && !context.isQuestionWord(tokens[index]);
  if (!isCandidate(annotation, index, context) && !isUncasedItem) return false;
  if (conjunction || !separators.includes(',')) return isWholeItem || Boolean(conjunction) || isBareList;
  // After a comma alone, a name may locate the answer: "Oslo, Norway".
  const countries = getCountries(context.language);
  if (step > 0 && countries.has(joinTokens(item)) && !countries.has(joinTokens(span.target.spellings[0]))) return false;
  if (isBareList || (context.key.answers.length > 1 && isWholeItem)) return true;
  return step > 0 && isWholeItem && conjunctions.has(tokens[next]?.text) && Boolean(tokens[next + 1]?.isCapitalized);
}

/** Whether the tokens before `end` are only a wrong answer, or restate the question with one. */
export function statesOtherAnswer(annotation: Annotation, end: number, context: MatchContext): boolean {
  const opening = annotation.tokens.slice(0, end);
  const candidateCount = opening.filter((_, index) => isCandidate(annotation, index, context)).length;
  if (candidateCount === 0) return false;
  const words = new Set(opening.map(({ text }) => text));
  const contentWords = context.questionTokens.filter((token) => !context.isStopWord(token));
  const restatedCount = contentWords.filter(({ text }) => words.has(text)).length;
  return candidateCount === opening.length || restatedCount >= MIN_RESTATED_SHARE * contentWords.length;
}

/** Whether a wrong answer comes first: in an earlier sentence or, for a number, in the same one. */
function opensWithOtherAnswer(annotation: Annotation, { start, target }: TargetSpan, context: MatchContext): boolean {
  const { tokens } = annotation;
  if (tokens[start].sentence !== tokens[0].sentence) {
    const end = tokens.findIndex(({ sentence }) => sentence !== tokens[0].sentence);
    return !tokens[end].gap.includes(':') && statesOtherAnswer(annotation, end, context);
  }
  // A sum follows its terms, and a year qualifies a count.
  if (!target.quantity || /^(?:is|so|of|total)$/.test(tokens[start - 1]?.text) || tokens[start].gap.includes('='))
    return false;
  const isYear = ({ source }: Token): boolean => /^[12]\d{3}$/.test(source);
  return tokens
    .slice(0, start)
    .some((token, index) => isYear(token) === isYear(tokens[start]) && isCandidate(annotation, index, context));
}

/** Whether another name stands where an answer does: "X borders A. X borders Z", "A to the north and Z to the east". */
function hasParallelItem(annotation: Annotation, { start }: TargetSpan, context: MatchContext): boolean {
  const { tokens } = annotation;
  if (start < 2 || context.isStopWord(tokens[start - 1]) || context.isStopWord(tokens[start - 2])) return false;
  const isList = context.key.answers.length > 1;
  return tokens.some(({ sentence }, index) => {
    if (index <= start) return false;
    const isRepetition =
      tokens[index - 1].text === tokens[start - 1].text && tokens[index - 2].text === tokens[start - 2].text;
    const isConjunct =
      isList && sentence === tokens[start].sentence && context.language.conjunctions.has(tokens[index - 1].text);
    return (isRepetition || isConjunct) && isCandidate(annotation, index, context);
  });
}

/** Whether the reply offers a wrong answer beside the right ones in `answerSpans`. */
export function offersOtherAnswer(annotation: Annotation, answerSpans: TargetSpan[], context: MatchContext): boolean {
  // Only the first occurrence of an answer counts, since a later sentence may relate it to anything.
  const isChecked: boolean[] = [];
  for (const span of answerSpans) {
    if (isChecked[span.target.answerIndex]) continue;
    isChecked[span.target.answerIndex] = true;
    if (hasAdjacentItem(annotation, span, 1, context) || hasAdjacentItem(annotation, span, -1, context)) return true;
  }
  return (
    opensWithOtherAnswer(annotation, answerSpans[0], context) || hasParallelItem(annotation, answerSpans[0], context)
  );
}
