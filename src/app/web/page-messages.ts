// The library's messages name command-line flags. On the page they name the control that does the same, if one does.
const READING = 'under Reading options';
const CONTROLS: Record<string, string> = {
  'header-row': `set the header row ${READING}`,
  sheet: `name the sheet ${READING}`,
  rows: `say what each row is ${READING}`,
  encoding: `name the character set ${READING}`,
  'date-order': `choose the order of dates ${READING}`,
  'decimal-mark': `choose the decimal mark ${READING}`,
  relation: `name the links ${READING}`,
  'input-format': 'give the file a name that ends in .csv',
  where: 'use “Only rows where” in the Generate view',
  choices: 'ask for fewer options',
  difficulty: 'choose any level',
  'write-prompt': 'word it in the Load view',
  llm: 'word it in the Load view',
};
const FLAG = /(?<![\w-])--([a-z][a-z-]+)/g;
/** The start of the clause that gives the advice. */
const ADVICE =
  /(?:^|(?<=[,:] ))(?:or )?(?:pass|add|name|give|select|raise|lower|allow|leave|run|try|use|grade|`querist)\b/gi;

function rewriteSentence(sentence: string): string {
  const flags = [...sentence.matchAll(FLAG)];
  if (!flags.length) return sentence;
  const control = flags.map(([, flag]) => CONTROLS[flag]).find((text) => typeof text === 'string');
  const advice = [...sentence.slice(0, flags[0].index).matchAll(ADVICE)].at(-1);
  if (!advice)
    return sentence.replace(FLAG, (_, flag) => `the chosen ${flag === 'where' ? 'rows' : flag.replaceAll('-', ' ')}`);
  const condition = sentence.slice(0, advice.index);
  if (!control) return /^If /.test(condition) ? '' : condition.replace(/[,:] $/, '.');
  const text = `${condition}${/^or /i.test(advice[0]) ? 'or ' : ''}${control}.`;
  return condition ? text : text[0].toUpperCase() + text.slice(1);
}

export function toPageMessage(message: string): string {
  const sentences = message.split(/(?<=\.)\s(?=[A-Z`])/).map(rewriteSentence);
  return sentences
    .filter(Boolean)
    .join(' ')
    .replaceAll('`querist inspect`', 'The Load view')
    .replace(/\blexicon\b/g, 'wording file');
}

export const mentionsReadingOptions = (message: string): boolean => toPageMessage(message).includes(READING);
