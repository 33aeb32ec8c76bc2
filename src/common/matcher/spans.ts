// Finds the question's answers and other names in a reply.
import type { MatchContext, Target } from './context.ts';
import { matchesDate, parseDates } from './dates.ts';
import { isGenericWord } from './names.ts';
import { isBound, matchesQuantity, parseQuantity } from './quantities.ts';
import { isClauseStart, matchesAt, type Span, type Token } from './tokens.ts';

export interface TargetSpan extends Span {
  target: Target;
}

/** A reply's tokens, and the span that covers each. */
export interface Annotation {
  tokens: Token[];
  spans: TargetSpan[];
  coverage: (TargetSpan | undefined)[];
}

const MAX_MIDDLE_NAMES = 2;

/** The end of the longest match of `target` at `start`; 0 if there is none. */
function matchTarget(tokens: Token[], start: number, target: Target, context: MatchContext): number {
  const { language } = context;
  let end = 0;
  if (target.date || target.quantity) {
    const hasDateForm = target.date || /^\d{3,4}$/.test(target.label);
    const dates = hasDateForm && tokens.length > 1 ? parseDates(tokens, start, language) : [];
    const expected = target.date ?? { year: Number(target.label) };
    if (dates.length) return dates.find((date) => matchesDate(date, expected))?.end ?? 0;
  }
  if (target.quantity) {
    const quantity = parseQuantity(tokens, start, language);
    if (!quantity || isBound(tokens, quantity) || /^bce?$/.test(tokens[quantity.end]?.text)) return 0;
    if (matchesQuantity(quantity, target.quantity)) return quantity.end;
    // The label's own spelling is right in any language, but not with another unit or scale.
    if (quantity.end > start + 1) return 0;
  }
  for (const spelling of target.spellings)
    if (
      start + spelling.length > end &&
      matchesAt(tokens, start, spelling) &&
      !isHomograph(tokens, start, spelling, context)
    )
      end = start + spelling.length;
  return end || matchPersonName(tokens, start, target, context);
}

/** The given name and the surname, with any middle names; or the surname alone, if no other entity has it. */
function matchPersonName(
  tokens: Token[],
  start: number,
  { label, givenName, surname }: Target,
  context: MatchContext,
): number {
  if (!givenName || !surname) return 0;
  if (!matchesAt(tokens, start, givenName))
    return matchesAt(tokens, start, surname) && !context.isSurnameShared(label) ? start + surname.length : 0;
  const first = start + givenName.length;
  for (let index = first; index <= first + MAX_MIDDLE_NAMES && !isClauseStart(tokens, index); index++) {
    if (matchesAt(tokens, index, surname)) return index + surname.length;
    // A label that has a middle name accepts no other.
    if (!tokens[index].isCapitalized || !(label.split(' ').length === 2 || label.includes(` ${tokens[index].source}`)))
      break;
  }
  return 0;
}

/** In a sentence, "in" is not the symbol In, and "A rating" does not give the rating A. */
function isHomograph(tokens: Token[], start: number, spelling: Token[], context: MatchContext): boolean {
  if (spelling.length > 1 || tokens.length === 1 || !context.isStopWord(spelling[0])) return false;
  if (tokens[start].source !== spelling[0].source) return true;
  const opensSentence = start === 0 || tokens[start - 1].sentence !== tokens[start].sentence;
  return opensSentence && !isClauseStart(tokens, start + 1) && tokens[start + 1].text !== 'is';
}

/** Whether a neighbouring word makes the span part of another name: "Guinea-Bissau", "Papua New Guinea". */
function isPartOfLongerName({ tokens, coverage }: Annotation, span: TargetSpan, context: MatchContext): boolean {
  const { start, end, target } = span;
  if (target.quantity || target.date) return false;
  const isProperName = target.spellings[0][0]?.isCapitalized;
  // Without letter case, only a short reply shows that its other words belong to the name.
  const isBare = tokens.length <= end - start + 2 && !tokens.some((token) => context.isStopWord(token));
  const extendsName = (index: number, gapIndex: number): boolean => {
    const token = tokens[index];
    if (!token || coverage[index] || !/^[ -]?$/.test(tokens[gapIndex].gap)) return false;
    if (context.isStopWord(token) || isGenericWord(token) || context.isQuestionWord(token)) return false;
    if (tokens[gapIndex].gap !== ' ') return token.isNumber || token.isCapitalized || isBare;
    if (token.isNumber) return index >= end && isClauseStart(tokens, index + 1);
    return isProperName ? token.isCapitalized || (isBare && !tokens[start].isCapitalized) : isBare && index < start;
  };
  if (extendsName(end, end)) return true;
  if (!extendsName(start - 1, start)) return false;
  // A title or a given name may precede a person's name, but not the surname alone, which could be a relative's.
  const isSurnameOnly = target.surname?.length === end - start;
  return isSurnameOnly || !context.asksForPerson;
}

/** Reads from the left and takes the longest match, so that a name may contain a comma, "and" or another name. */
export function annotateTokens(tokens: Token[], context: MatchContext): Annotation {
  const spans: TargetSpan[] = [];
  const coverage = new Array<TargetSpan | undefined>(tokens.length);
  for (let start = 0; start < tokens.length;) {
    let longest: TargetSpan | undefined;
    for (const target of context.targets) {
      const end = matchTarget(tokens, start, target, context);
      if (end > (longest?.end ?? 0)) longest = { start, end, target };
    }
    if (longest) coverage.fill(longest, start, longest.end);
    if (longest) spans.push(longest);
    start = longest?.end ?? start + 1;
  }
  const annotation = { tokens, spans, coverage };
  annotation.spans = spans.filter((span) => {
    const isKept = span.target.role !== 'answer' || !isPartOfLongerName(annotation, span, context);
    if (!isKept) coverage.fill(undefined, span.start, span.end);
    return isKept;
  });
  return annotation;
}
