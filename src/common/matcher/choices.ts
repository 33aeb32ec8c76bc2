// Reads the choice that a reply makes: a letter, yes or no, or one side of an either-or question.
import { hasNegation, isNegated } from './assertions.ts';
import type { MatchContext } from './context.ts';
import type { Annotation, TargetSpan } from './spans.ts';
import { isClauseStart, joinTokens, type Token, tokenize, tokenizeLabel } from './tokens.ts';

/** "B", "(b) Oslo" or "I would choose option B because", as the letter and the rest. */
const LETTER_REPLY =
  /^[\s*(["']*([a-j])(?:[.):\]*"'\n]+|\s+-\s|\s*$)(.*)$|\b(?:answer|option|choice|choose|pick)(?: is| would be)?[\s:*(["']+([a-j])(?:[.,):\]*"'\n]+|\s*$|\s+(?=-|is\b|because|since))(.*)$/is;

/** The index of the choice that `reply` names by its letter or its whole text. -1 if the two disagree. */
export function findLetteredChoice(reply: string, labels: string[], { language }: MatchContext): number | undefined {
  // Text takes precedence, since a choice may itself be a letter, such as a chemical symbol.
  if (labels.includes(reply.trim())) return labels.indexOf(reply.trim());
  const findLabel = (text: string): number => {
    const words = joinTokens(tokenize(text, language));
    return labels.findIndex((label) => joinTokens(tokenizeLabel(label, language)) === words);
  };
  const [letter, rest = ''] = LETTER_REPLY.exec(reply)?.slice(1).filter(Boolean) ?? [];
  const index = letter ? 'abcdefghij'.indexOf(letter.toLowerCase()) : labels.length;
  if (index >= labels.length) return undefined;
  if (!/[\p{L}\p{N}]/u.test(rest)) return index;
  if (findLabel(rest) === index) return index;
  if (findLabel(reply) >= 0) return findLabel(reply);
  const listsOtherLetter = /^\W*(?:(?:or|and)\W+)?[A-J]\W*$|\n[ *(]*[A-J][.)] /.test(rest);
  return findLabel(rest) >= 0 || listsOtherLetter ? -1 : index;
}

/** "Yes" or "No" as a clause of its own. Null if the reply gives both. */
export function findExplicitBoolean(tokens: Token[], { language }: MatchContext): boolean | null | undefined {
  if (tokens.length === 1 && /^[01]$/.test(tokens[0].text)) return tokens[0].text === '1';
  for (const [index, { text }] of tokens.entries()) {
    const value = language.booleans.get(text);
    if (value === undefined) continue;
    const next = tokens[index + 1]?.text;
    if (language.booleans.get(tokens[index + 1 + Number(language.conjunctions.has(next))]?.text) === !value)
      if (isClauseStart(tokens, index + 2 + Number(language.conjunctions.has(next)))) return null;
    const endsClause = isClauseStart(tokens, index + 1) || /^(?:it|he|she|they|that|there|the|because)$/.test(next);
    if (index === 0 && (value || endsClause || tokens[1].isCapitalized)) return value;
    if (endsClause && tokens[index - 1]?.text === 'not') return !value;
    if (endsClause && (isClauseStart(tokens, index) || /^(?:is|be|so|say|es|ist|est)$/.test(tokens[index - 1].text)))
      return value;
  }
  return undefined;
}

/** The truth value of a first sentence that affirms or denies the question's statement. */
export function findImpliedBoolean(
  { tokens, spans, coverage }: Annotation,
  context: MatchContext,
): boolean | undefined {
  const isInOpening = ({ sentence }: Token): boolean => sentence === tokens[0].sentence;
  const opening = tokens.filter((token, index) => isInOpening(token) && !coverage[index]);
  if (hasNegation(opening, context)) return hasNegation(context.questionTokens, context) ? undefined : false;
  const mentioned = new Set(spans.filter(({ start }) => isInOpening(tokens[start])).map(({ target }) => target));
  const mentions = context.targets.filter(({ role }) => role === 'mention');
  if (mentions.length > 0 && mentions.every((target) => mentioned.has(target))) return true;
  // The true fact in place of the one that was asked about.
  return mentioned.size > 1 && [...mentioned].some(({ role }) => role === 'evidence') ? false : undefined;
}

const COMPARATIVES = [
  /^(?:more|most|greater|larger|largest|bigger|higher|highest|taller|longer|heavier|faster|deeper|wider)$/,
  /^(?:less|fewer|fewest|smaller|smallest|lower|lowest|shorter|lighter|slower|shallower|narrower)$/,
  /^(?:earlier|first|before|older)$/,
  /^(?:later|last|after|younger|newer|recent|recently)$/,
];

/** An index into COMPARATIVES, in which 0 and 1 are opposites, as are 2 and 3; -1 if the tokens compare nothing. */
function findComparative(tokens: Token[]): number {
  return COMPARATIVES.findLastIndex((pattern) => tokens.some(({ text }) => pattern.test(text)));
}

/** Whether a reply to an either-or question picks the answer. Undefined if it picks neither option. */
export function picksAnswer(annotation: Annotation, context: MatchContext): boolean | undefined {
  const { tokens, spans, coverage } = annotation;
  const options = spans.filter(({ target }) => target.role === 'answer' || target.role === 'distractor');
  const isAnswer = (span: TargetSpan): boolean =>
    (span.target.role === 'answer') !== isNegated(annotation, span, context);
  const asked = findComparative(context.questionTokens.filter(({ isCapitalized }) => !isCapitalized));
  let clauseStart = 0;
  let optionIndex = 0;
  for (let end = 1; end <= tokens.length; end++) {
    if (end < tokens.length && (coverage[end]?.start ?? end) < end) continue;
    if (!isClauseStart(tokens, end) && !/^(?:so|but|while|whereas)$/.test(tokens[end].text)) continue;
    const firstIndex = optionIndex;
    while (options[optionIndex]?.start < end) optionIndex++;
    const [first, second] = options.slice(firstIndex, optionIndex);
    const words = tokens.slice(clauseStart, end).filter((_, index) => !coverage[clauseStart + index]);
    const isOpening = clauseStart === 0;
    clauseStart = end;
    if (!first) continue;
    const isPair = second && second.start <= first.end + 2 && context.language.conjunctions.has(tokens[first.end].text);
    const subject = isPair ? options[firstIndex + 2] : first;
    if (!subject || subject.start >= end) continue;
    const stated = findComparative(words);
    if (stated >= 0 && !/^(?:than|to)$/.test(tokens[subject.start - 1]?.text))
      return isAnswer(subject) !== (asked >= 0 && (stated ^ 1) === asked);
    const isAlone = words.every((token) => context.isStopWord(token) && !context.language.conjunctions.has(token.text));
    const endsSentence = tokens[end]?.sentence !== tokens[end - 1].sentence || options[optionIndex]?.start !== end;
    if (isOpening && isAlone && endsSentence && tokens[end]?.text !== 'or') return isAnswer(subject);
  }
  const picks = new Set(options.map(isAnswer));
  if (picks.size === 1) return picks.has(true);
  return tokens[options[0]?.end] &&
    tokens.slice(options[0].end, options[1].start).some(({ text }) => /^(?:than|als|que)$/.test(text))
    ? isAnswer(options[0])
    : undefined;
}
