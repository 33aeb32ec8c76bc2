import {
  Document,
  HeadingLevel,
  type ILevelsOptions,
  type IRunOptions,
  LevelFormat,
  Packer,
  Paragraph,
  Tab,
  TextRun,
} from 'docx';
import type { Question } from '../../common/index.ts';
import { DEFAULT_TITLE, type Exporter } from '../exporter.ts';
import { removeInvalidXmlCharacters } from '../markup.ts';
import { createPrintedQuestion, type PrintedQuestion } from '../printed-question.ts';
import { checkFormat } from '../registry.ts';
import { getTranslation } from '../translations.ts';
import { repackZip } from '../zip.ts';

/** Lengths are in twentieths of a point, and font sizes in half points. */
const INDENT = 480;
const LINE_WIDTH = 9000;
const GRAY = '555555';

/** Word's own numbering, which stays right when a teacher deletes or moves a question. */
const LEVELS: ILevelsOptions[] = [LevelFormat.DECIMAL, LevelFormat.UPPER_LETTER].map((format, level) => ({
  level,
  format,
  text: `%${level + 1}.`,
  style: { paragraph: { indent: { left: INDENT * (level + 1), hanging: INDENT } } },
}));

function createRuns(text: string, style: IRunOptions = {}): TextRun[] {
  const lines = removeInvalidXmlCharacters(text).split(/\r\n?|\n/);
  return lines.map((line, index) => new TextRun({ ...style, text: line, break: index ? 1 : style.break }));
}

/** Each label is followed by a rule that ends at its share of the line. */
function createBlanks(fields: [label: string, end: number][], indent = 0): Paragraph {
  return new Paragraph({
    indent: { left: indent },
    spacing: { before: 240, after: 120 },
    tabStops: fields.map(([, end]) => ({ type: 'left', position: end * LINE_WIDTH, leader: 'underscore' })),
    children: fields.map(([label]) => new TextRun({ children: [label, new Tab()] })),
  });
}

function createQuestion({ stem, options, prompts, hint, hasBlank }: PrintedQuestion): Paragraph[] {
  const numbering = { reference: 'questions', level: 0 };
  return [
    new Paragraph({ numbering, keepNext: true, spacing: { before: 240, after: 60 }, children: createRuns(stem) }),
    ...(hint
      ? [new Paragraph({ indent: { left: INDENT }, keepNext: hasBlank, children: createRuns(hint, { color: GRAY }) })]
      : []),
    ...options.map(
      (label, index) =>
        new Paragraph({
          numbering: { ...numbering, level: 1 },
          keepNext: index < options.length - 1 || prompts.length > 0,
          children: createRuns(label),
        }),
    ),
    ...prompts.map(
      (prompt) =>
        new Paragraph({ indent: { left: INDENT }, spacing: { before: 80 }, children: createRuns(`${prompt} ______`) }),
    ),
    ...(hasBlank ? [createBlanks([['', 1]], INDENT)] : []),
  ];
}

function createKeyEntry({ letter, answer, notes, explanation }: PrintedQuestion): Paragraph {
  return new Paragraph({
    numbering: { reference: 'key', level: 0 },
    keepLines: true,
    spacing: { after: 100 },
    children: [
      ...createRuns(letter ? `${letter}. ${answer}` : answer, { bold: true }),
      ...createRuns(` ${notes}`, { color: GRAY, size: 18 }),
      ...createRuns(explanation, { break: 1, size: 20 }),
    ],
  });
}

export const exporter: Exporter = async function* (batches, { title = DEFAULT_TITLE }) {
  const questions: Question[] = [];
  for await (const batch of batches) checkFormat('docx', questions.push(...batch));
  const lang = questions[0]?.lang ?? 'en';
  const { name, date, score, answerKey } = getTranslation(lang);
  const printed = questions.map(createPrintedQuestion);
  const children = [
    new Paragraph({ heading: HeadingLevel.HEADING_1, children: createRuns(title) }),
    createBlanks([
      [`${name} `, 0.5],
      [` ${date} `, 0.78],
      [` ${score} `, 1],
    ]),
    ...printed.flatMap(createQuestion),
    new Paragraph({
      heading: HeadingLevel.HEADING_2,
      pageBreakBefore: true,
      spacing: { after: 160 },
      children: createRuns(`${answerKey}: ${title}`),
    }),
    ...printed.map(createKeyEntry),
  ];
  const document = new Document({
    title: removeInvalidXmlCharacters(title),
    creator: 'Querist',
    styles: { default: { document: { run: { font: 'Calibri', size: 22, language: { value: lang } } } } },
    numbering: { config: ['questions', 'key'].map((reference) => ({ reference, levels: LEVELS })) },
    sections: [{ children }],
  });
  yield repackZip(await Packer.toBuffer(document));
};
