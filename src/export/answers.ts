import {
  type Answer,
  formatNumber,
  getLetteredChoices,
  isDate,
  isNumber,
  MONTH_NAMES,
  type Question,
} from '../common/index.ts';

const MAX_DECIMALS = 20;
const SMALL_NUMBERS = 'zero one two three four five six seven eight nine ten eleven twelve'.split(' ');

export function toLetter(index: number): string {
  return String.fromCharCode(65 + index);
}

export function toSingleLine(text: string): string {
  return text.replace(/\s+/g, ' ').trim();
}

export interface NumericAnswer {
  /** As the label shows it, which may be rounded. */
  number: number;
  unit: string;
  decimalCount: number;
  /** Half of the last digit shown, or 0 for an exact integer. */
  tolerance: number;
}

/** Only where the label shows the value itself: the year -0043, shown as "44 BC", is not asked for as a number. */
export function getNumericAnswer(answer: Answer, lang = 'en'): NumericAnswer | undefined {
  const value = Number(answer.value);
  if (!isNumber(answer) || !(Math.abs(value) <= Number.MAX_SAFE_INTEGER)) return undefined;
  const label = answer.label.replace(/^−/, '-');
  for (let decimalCount = 0; decimalCount <= Math.min(MAX_DECIMALS, label.length); decimalCount++) {
    const digits = value.toLocaleString('en', {
      useGrouping: false,
      minimumFractionDigits: decimalCount,
      maximumFractionDigits: decimalCount,
    });
    const shown = [formatNumber(digits, lang), digits].find(
      (text) => label.startsWith(text) && !/^(?:[.,\s]?\d|e[-+]?\d)/i.test(label.slice(text.length)),
    );
    if (shown === undefined) continue;
    const tolerance = Number.isInteger(value) ? 0 : Number(`5e-${decimalCount + 1}`);
    return { number: Number(digits), unit: label.slice(shown.length).trim(), decimalCount, tolerance };
  }
  return undefined;
}

/** Every way of writing an answer that counts as right, its label first. */
export function listSpellings(answer: Answer, lang = 'en'): string[] {
  const spellings = [answer.label, ...(answer.aliases ?? [])];
  const quantity = getNumericAnswer(answer, lang);
  if (quantity) {
    const { number, unit } = quantity;
    spellings.push(String(number), answer.label.slice(0, answer.label.length - unit.length));
    if (!isDate(answer))
      spellings.push(
        number.toLocaleString(lang, { maximumFractionDigits: MAX_DECIMALS }),
        lang === 'en' ? SMALL_NUMBERS[number] : '',
      );
  } else if (isDate(answer)) {
    const [, date, year, month, day] = /^((\d{4})-(\d\d)-(\d\d))(?:T00:00:00)?Z?$/.exec(answer.value) ?? [];
    const name = MONTH_NAMES[Number(month) - 1];
    if (name && lang !== 'en') spellings.push(date, new Date(date).toLocaleDateString(lang, { timeZone: 'UTC' }));
    else if (name)
      spellings.push(date, `${Number(day)} ${name} ${Number(year)}`, `${name} ${Number(day)}, ${Number(year)}`);
    else spellings.push(answer.value);
  }
  const distinct = new Map<string, string>();
  for (const spelling of spellings.filter(Boolean).map(toSingleLine)) {
    if (spelling && !distinct.has(spelling.toLowerCase())) distinct.set(spelling.toLowerCase(), spelling);
  }
  return [...distinct.values()];
}

/** The reference reply: every answer, or what a system should say where there is none. */
export function formatAllAnswers({ answers, correction }: Question): string {
  if (answers.length === 0) return correction ? `The premise is false. ${correction}` : 'The data does not say.';
  return answers.map(({ label }) => label).join('; ');
}

/** What a model should reply: "B. Oslo" where options are listed, or else every answer. */
export function formatModelAnswer(question: Question): string {
  const options = getLetteredChoices(question);
  return options
    ? `${toLetter(options.correctIndex)}. ${options.labels[options.correctIndex]}`
    : formatAllAnswers(question);
}

/** The question and its lettered options, one a line. */
export function formatPrompt(question: Question): string {
  const labels = getLetteredChoices(question)?.labels ?? [];
  return [question.question, ...labels.map((label, index) => `${toLetter(index)}. ${label}`)].join('\n');
}

export function listTags({ difficulty, shape, hops }: Question): string[] {
  return [difficulty.level, shape, `hops-${hops}`];
}
