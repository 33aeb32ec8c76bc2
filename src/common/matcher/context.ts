// A question, compiled for matching.
import { getBooleanAnswer } from '../answers.ts';
import { getLiteralKind } from '../literals.ts';
import type { Answer } from '../question.ts';
import { type CalendarDate, parseIsoDate } from './dates.ts';
import { detectLanguage, getLanguage, type Language } from './languages.ts';
import { asksForPerson, listNameSpellings, splitPersonName } from './names.ts';
import { findRequestedUnit, parseQuantity, type Quantity } from './quantities.ts';
import { SurnameIndex } from './surnames.ts';
import { type Token, tokenize, tokenizeLabel } from './tokens.ts';
import type { AnswerKey, MatchOptions } from './types.ts';

/**
 * `answer`: a right answer. `distractor`: a wrong choice, or the other option of an either-or question.
 * `mention`: named by the question. `evidence`: named only by the facts.
 */
export type Role = 'answer' | 'distractor' | 'mention' | 'evidence';

/** A name or value to find in a reply. */
export interface Target {
  role: Role;
  /** Among the answers; -1 for another role. */
  answerIndex: number;
  spellings: Token[][];
  /** Matches only if `isSurnameShared(label)` is false. */
  surname?: Token[];
  /** With the surname, it matches whatever middle names the reply has. */
  givenName?: Token[];
  label: string;
  quantity?: Quantity;
  date?: CalendarDate;
}

/** Sets every field, so that all targets have one object shape. */
function createTarget(role: Role, answerIndex: number, label: string, spellings: Token[][]): Target {
  return {
    role,
    answerIndex,
    label,
    spellings,
    surname: undefined,
    givenName: undefined,
    quantity: undefined,
    date: undefined,
  };
}

/** False only if no spelling of `label` can occur. A label with accents has spellings that cannot be searched for. */
function mayOccurIn(lowerCaseText: string, label: string): boolean {
  const words = label.toLowerCase().split(' ', 2);
  return words.some((word) => lowerCaseText.includes(word)) || /[^\w ]/.test(label);
}

export class MatchContext {
  readonly key: AnswerKey;
  readonly language: Language;
  readonly options: MatchOptions;
  /** The answers come first, and take precedence over a target with the same spelling. */
  readonly targets: Target[];
  /** The question names its own answer: "Which is longer, X or Y?" */
  readonly isEitherOr: boolean;
  private tokens?: Token[];
  private isPersonQuestion?: boolean;
  private words?: Set<string>;

  /** `replyText` is the whole reply, of which each part is then matched. */
  constructor(key: AnswerKey, replyText: string, options: MatchOptions) {
    this.key = key;
    this.options = options;
    this.language = getLanguage(options.lang ?? detectLanguage(key));
    const { answers, mentions, choices = [], facts } = key;
    this.isEitherOr =
      answers.length === 1 && mentions.length > 1 && mentions.some(({ value }) => value === answers[0].value);
    this.targets = answers.map((answer, index) => this.compileAnswer(answer, index));
    for (const { label } of key.options ?? choices) this.addTarget(label, 'distractor');
    // Tokenizing the names that a reply does not have would take most of the time.
    const isYesNo = getBooleanAnswer(key) !== undefined;
    const lowerCaseReply = replyText.toLowerCase();
    for (const { label } of mentions)
      if (this.isEitherOr) this.addTarget(label, 'distractor');
      else if (isYesNo || mayOccurIn(lowerCaseReply, label)) this.addTarget(label, 'mention');
    for (const fact of facts) {
      if (replyText.includes(fact[0])) this.addTarget(fact[0], 'evidence');
      if (replyText.includes(fact[2])) this.addTarget(fact[2], 'evidence');
    }
  }

  get questionTokens(): Token[] {
    this.tokens ??= tokenize(this.key.question, this.language);
    return this.tokens;
  }

  get asksForPerson(): boolean {
    this.isPersonQuestion ??= asksForPerson(this.key.question);
    return this.isPersonQuestion;
  }

  /** Whether the question has this word, in the singular or the plural. */
  isQuestionWord({ text }: Token): boolean {
    this.words ??= new Set(this.questionTokens.map((token) => token.text));
    return this.words.has(text) || this.words.has(`${text}s`);
  }

  isStopWord({ text }: Token): boolean {
    return this.language.stopWords.has(text);
  }

  isSurnameShared(label: string): boolean {
    return this.options.isSurnameShared?.(label) ?? new SurnameIndex().add(this.key).isShared(label);
  }

  private addTarget(label: string, role: Role): void {
    if (this.targets.some((target) => target.label === label)) return;
    this.targets.push(createTarget(role, -1, label, listNameSpellings(label, this.language)));
  }

  private compileAnswer({ label, value, aliases, datatype }: Answer, answerIndex: number): Target {
    const { language } = this;
    let spellings = listNameSpellings(label, language);
    if (aliases) spellings = spellings.concat(...aliases.map((alias) => listNameSpellings(alias, language)));
    const target = createTarget('answer', answerIndex, label, spellings);
    const kind = datatype ? getLiteralKind(datatype, value) : 'text';
    if (kind === 'time') target.date = parseIsoDate(value);
    if (kind === 'number' || (kind === 'time' && !target.date)) target.quantity = this.compileQuantity(label, value);
    // A literal may be given as it is stored: a query returns 3 for the month March.
    if (kind !== 'text' && kind !== 'boolean')
      target.spellings = [...spellings, tokenizeLabel(value, getLanguage('en'))];
    const name = kind === 'text' && label.includes(' ') && this.asksForPerson ? splitPersonName(label) : undefined;
    if (name) {
      const { givenName, surname } = name;
      target.spellings = [...spellings, tokenizeLabel(`${surname} ${givenName}`, language)];
      target.givenName = tokenizeLabel(givenName, language);
      target.surname = tokenizeLabel(surname, language);
    }
    return target;
  }

  /** The number that `label` shows. Undefined if it shows something else, as "44 BC" does. */
  private compileQuantity(label: string, value: string): Quantity | undefined {
    // Whatever the set's language, a label may be formatted as in English; `value` decides.
    const parseLabel = (language: Language): Quantity | undefined => {
      const tokens = tokenizeLabel(label, language);
      const quantity = tokens[0]?.isNumber ? parseQuantity(tokens, 0, language) : undefined;
      return quantity && Math.abs(quantity.value - Number(value)) <= quantity.precision ? quantity : undefined;
    };
    // A scaled label differs from its value: "41.8 million" for 41.8.
    const tokens = tokenizeLabel(label, this.language);
    const isScaled = tokens[0]?.isNumber && !(Number(value) < 0);
    const expected =
      parseLabel(this.language) ??
      parseLabel(getLanguage('en')) ??
      (isScaled ? parseQuantity(tokens, 0, this.language) : undefined);
    if (!expected || Math.abs(expected.value) > Number.MAX_SAFE_INTEGER) return undefined;
    expected.unit ??= findRequestedUnit(this.key.question);
    return expected;
  }
}
