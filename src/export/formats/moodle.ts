import type { Question } from '../../common/index.ts';
import { listTags, toSingleLine } from '../answers.ts';
import { type Exporter, renderQuestions } from '../exporter.ts';
import { escapeMarkup, XML_DECLARATION } from '../markup.ts';
import { createTask, escapeCategory, escapeWildcards, formatPlainNumber, getOptionGrade, type Task } from '../task.ts';

/** Moodle's default format is HTML, in which a label could be markup. */
const PLAIN = 'format="plain_text"';

function formatText(content: string): string {
  return `<text>${escapeMarkup(content)}</text>`;
}

function formatAnswer(content: string, grade = 100, extra = ''): string {
  return `<answer fraction="${grade}" ${PLAIN}>${formatText(content)}${extra}</answer>`;
}

function formatAnswers(task: Task): [string, string[]] {
  if (task.kind === 'match') {
    const pairs = task.prompts.map(
      (prompt, index) =>
        `<subquestion ${PLAIN}>${formatText(prompt)}<answer>${formatText(task.labels[task.correctIndices[index]])}</answer></subquestion>`,
    );
    return ['matching', ['<shuffleanswers>0</shuffleanswers>', ...pairs]];
  }
  if (task.kind !== 'typed') {
    const settings = `<single>${task.kind === 'pick'}</single><shuffleanswers>0</shuffleanswers><answernumbering>ABCD</answernumbering>`;
    const getGrade = (index: number): number =>
      task.kind === 'pick' ? 100 * Number(index === task.correctIndex) : getOptionGrade(task.correctIndices, index);
    return ['multichoice', [settings, ...task.labels.map((label, index) => formatAnswer(label, getGrade(index)))]];
  }
  if (task.numbers)
    return [
      'numerical',
      task.numbers.map(({ number, tolerance }) =>
        formatAnswer(formatPlainNumber(number), 100, `<tolerance>${formatPlainNumber(tolerance)}</tolerance>`),
      ),
    ];
  return [
    'shortanswer',
    ['<usecase>0</usecase>', ...task.accepted.map((label) => formatAnswer(escapeWildcards(label)))],
  ];
}

function formatQuestion(question: Question): string {
  const task = createTask(question);
  const [type, answers] = formatAnswers(task);
  const children = [
    `<name>${formatText(toSingleLine(question.question))}</name>`,
    `<questiontext ${PLAIN}>${formatText(task.stem)}</questiontext>`,
    `<generalfeedback ${PLAIN}>${formatText(question.explanation)}</generalfeedback>`,
    `<defaultgrade>1</defaultgrade><idnumber>${escapeMarkup(question.id)}</idnumber>`,
    ...answers,
    `<tags>${listTags(question)
      .map((tag) => `<tag>${formatText(tag)}</tag>`)
      .join('')}</tags>`,
  ];
  return `  <question type="${type}">\n    ${children.join('\n    ')}\n  </question>\n`;
}

export const exporter: Exporter = async function* (batches, { title }) {
  yield `${XML_DECLARATION}<quiz>\n`;
  if (title)
    yield `  <question type="category"><category>${formatText(`$course$/${escapeCategory(toSingleLine(title))}`)}</category></question>\n`;
  yield* renderQuestions(batches, formatQuestion);
  yield '</quiz>\n';
};
