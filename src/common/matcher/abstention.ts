// Recognizes a reply that declines to answer, or that rejects the question's premise.
import { hasNegation, isCandidate, statesOtherAnswer } from './assertions.ts';
import type { MatchContext } from './context.ts';
import type { Annotation } from './spans.ts';
import { isClauseStart, joinTokens, type Token, tokenize } from './tokens.ts';

const GUESS =
  /\b(?:but|however) (?:\S+ ){0,8}?(?:probably|likely|maybe|perhaps|think|believe|guess|might|it is|it s|it was)\b/;
const REJECTION = /\b(?:premise|actually|in fact|incorrect|mistaken?|false)\b/;

/** Whether the reply is empty, or says that it does not know and makes no guess. */
export function isAbstention(annotation: Annotation, context: MatchContext): boolean {
  const { tokens, coverage } = annotation;
  if (tokens.length === 0) return true;
  // One word for each token. A name is masked, since it may contain any words.
  const words = tokens.map(({ text }, index) => (coverage[index] ? '_' : text));
  for (let start = 0, end = 1; end <= tokens.length; end++) {
    if (tokens[end]?.sentence === tokens[start].sentence) continue;
    const sentence = words.slice(start, end).join(' ');
    const offset = sentence.search(context.language.abstention);
    if (offset >= 0) {
      const index = start + sentence.slice(0, offset).split(' ').length - 1;
      const guessesLater =
        GUESS.test(words.slice(index).join(' ')) &&
        tokens.some((_, at) => at > index && isCandidate(annotation, at, context));
      // A disclaimer does not retract an answer that precedes it in a clause of its own.
      let openingEnd = tokens.findIndex((token) => token.sentence !== tokens[0].sentence);
      if (start === 0) openingEnd = tokens.findLastIndex((_, at) => at <= index && isClauseStart(tokens, at));
      return !guessesLater && !statesOtherAnswer(annotation, openingEnd, context);
    }
    start = end;
  }
  return false;
}

/** For a question with no answer: whether the reply denies that there is one, or states the correction. */
export function rejectsQuestion(annotation: Annotation, context: MatchContext): boolean {
  const { tokens, coverage } = annotation;
  const isInOpening = ({ sentence }: Token, index: number): boolean =>
    sentence === tokens[0].sentence && !coverage[index];
  // A negation after a guess only contrasts it: "It was Caesar, not Plancus."
  const guessIndex = tokens.findIndex((_, index) => index > 0 && isCandidate(annotation, index, context));
  const denial = tokens.filter((token, index) => isInOpening(token, index) && (guessIndex < 0 || index < guessIndex));
  if (hasNegation(denial, context) && !hasNegation(context.questionTokens, context)) return true;
  const { correction } = context.key;
  if (!correction) return false;
  if (REJECTION.test(joinTokens(tokens.filter(isInOpening)))) return true;
  const words = new Set(tokens.map(({ text }) => text));
  const corrected = tokenize(correction, context.language).filter(
    (token) => !context.isStopWord(token) && !context.isQuestionWord(token),
  );
  const names = corrected.filter(({ isCapitalized, isNumber }) => isCapitalized || isNumber);
  const expected = names.length > 0 ? names : corrected;
  // The correct name alone would be a reply to the question as it was asked.
  return expected.length > 0 && tokens.length > expected.length && expected.every(({ text }) => words.has(text));
}
