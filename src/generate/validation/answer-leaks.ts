// Guarantees 3 and 4 in a question's words: it shows neither an answer nor an intermediate node.
import { containsPhrase, FUNCTION_WORDS, fold, toFoldedWords } from '../../common/english/index.ts';
import type { Answer } from '../../common/index.ts';
import type { Evidence } from '../../query/index.ts';
import { CUE_LENGTH, type EntityMention, type Names } from '../../schema/index.ts';
import type { QueryInstance } from '../instances/index.ts';

const LAST_DIGIT_CODE = 57;
const FIRST_CJK_CODE = 0x3000;
const MIN_COMPOUND_PART_LENGTH = 6;

/** "Italy" and "Italian", "Kenya" and "Kenyan", "Wookiee" and "Wookiees". */
function shareStem(a: string, b: string): boolean {
  if (a.charCodeAt(0) !== b.charCodeAt(0)) return false;
  if (a === b) return true;
  const shorter = Math.min(a.length, b.length);
  let common = 1;
  while (common < shorter && a.charCodeAt(common) === b.charCodeAt(common)) common++;
  return common >= CUE_LENGTH && common >= shorter - (shorter > 6 ? 2 : 1) && a.charCodeAt(0) > LAST_DIGIT_CODE;
}

function containsStem(words: string[], word: string): boolean {
  // Compounds hide words too, and Chinese and Japanese are written without spaces.
  const mayBeInfix = word.length >= MIN_COMPOUND_PART_LENGTH || word.charCodeAt(0) >= FIRST_CJK_CODE;
  for (const other of words)
    if (shareStem(word, other) || (mayBeInfix && other.length > word.length && other.includes(word))) return true;
  return false;
}

/** Whether `words` contain a name of `hidden`, or a distinctive word of its label. */
export function leaksAnswer(names: Names, words: string[], hidden: EntityMention): boolean {
  const [label] = hidden.words;
  let hasCommonWord = false;
  for (const word of label) {
    if (!containsStem(words, word) || FUNCTION_WORDS.has(word)) continue;
    if ((word.length > 2 || /[^a-z]/.test(word)) && !names.isCommonWord(word) && word !== hidden.noun?.head)
      return true;
    hasCommonWord = true;
  }
  if (hasCommonWord && label.every((word) => FUNCTION_WORDS.has(word) || containsStem(words, word))) return true;
  return hidden.words.some((name) => containsPhrase(words, name));
}

/** A fast test on folded text. If it is false, so is `leaksAnswer`. */
export function mayLeakAnswer(folded: string, { cues }: EntityMention): boolean {
  for (let start = 0, end = cues.indexOf(' '); end >= 0; start = end + 1, end = cues.indexOf(' ', start))
    if (folded.includes(cues.slice(start, end))) return true;
  return false;
}

/**
 * Where a question rightly shares words with its answer, only the whole answer is a leak: a definition repeats words
 * of its term, and a translation may be a cognate.
 */
function sharesWordsByDesign({ answerStep }: QueryInstance['template']): boolean {
  if (answerStep?.predicate.semantics.valueType !== 'definition') return false;
  return answerStep.isForward || answerStep.predicate.derivedKind === 'translates';
}

/** A question that the source itself words passes through unchanged. */
export function isStatedQuestion({ template }: QueryInstance): boolean {
  return template.answerStep?.predicate.derivedKind === 'answersQuestion';
}

/** Most leaks are in the names, where they are cheaper to find before the wording than after. */
export function leaksInMentions(instance: QueryInstance, mentions: EntityMention[]): boolean {
  const { template, profile, answers, exemplar } = instance;
  if (template.isEitherOr || isStatedQuestion(instance) || sharesWordsByDesign(template)) return false;
  const intermediates = template.variables.length > 1 ? instance.getMembers(template.variables[1]) : undefined;
  const sole = intermediates?.length === 1 ? profile.names.getEntity(intermediates[0]) : undefined;
  // A row's description is made of its key values, some of which the question rightly names.
  const intermediate = sole?.isDescribed ? undefined : sole;
  for (const { folded, words } of mentions) {
    const isShown = (hidden: EntityMention): boolean =>
      mayLeakAnswer(folded, hidden) && leaksAnswer(profile.names, words[0], hidden);
    if (
      (intermediate && !intermediate.isDescribed && isShown(intermediate)) ||
      (template.query.kind === 'select' && !exemplar && answers.some(isShown))
    )
      return true;
  }
  return false;
}

/** Tests the final text, since a qualifier, a noun or a template can leak as much as a name. */
export function leaksInText(
  instance: QueryInstance,
  answers: Answer[],
  { intermediates }: Evidence,
  text: string,
): boolean {
  const { template, profile } = instance;
  const { names } = profile;
  if (template.isEitherOr || isStatedQuestion(instance)) return false;
  if (sharesWordsByDesign(template)) {
    const questionWords = toFoldedWords(text);
    return instance.answers.some(({ words }) => words.some((name) => containsPhrase(questionWords, name)));
  }
  const folded = fold(text);
  let words: string[] | undefined;
  const getWords = (): string[] => {
    words ??= toFoldedWords(text);
    return words;
  };
  const isShown = (hidden: EntityMention): boolean =>
    mayLeakAnswer(folded, hidden) && leaksAnswer(names, getWords(), hidden);
  if (template.query.kind === 'select') {
    const isLiteralShown = ({ folded: own, answer }: EntityMention): boolean => !own && text.includes(answer.label);
    if (answers.length && instance.answers.some((answer) => isShown(answer) || isLiteralShown(answer))) return true;
  } else if (containsPhrase(getWords(), toFoldedWords(answers[0].label))) return true;
  if (template.query.kind === 'ask') {
    // "Is Vaxholm in Vaxholm Municipality?" answers itself.
    const [member] = instance.listMentions();
    const rest = text.replace(member.answer.label, '');
    return mayLeakAnswer(fold(rest), member) && leaksAnswer(names, toFoldedWords(rest), member);
  }
  for (const node of intermediates.keys()) {
    const intermediate = names.getEntity(node);
    if (!intermediate || !mayLeakAnswer(folded, intermediate)) continue;
    if (containsPhrase(getWords(), intermediate.words[0])) return true;
    if (intermediates.size === 1 && !intermediate.isDescribed && isShown(intermediate)) return true;
  }
  return false;
}
