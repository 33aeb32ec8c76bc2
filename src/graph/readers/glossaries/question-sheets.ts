// A sheet that already holds questions, their answers, and perhaps their options.
import { computeShare, holdsForMost } from '../../../common/index.ts';
import { createDerivedIri } from '../../store/index.ts';
import { computeDistinctRatio } from '../statistics.ts';
import { getCellText } from '../values/index.ts';
import { toHeaderKey } from '../words.ts';
import { type EntryReader, EntryTable, sampleColumn } from './entries.ts';

const QUESTION_HEADER = /^(?:questions?(?:text|stem)?|prompt|q)$/;
const ANSWER_HEADER =
  /^(?:(?:correct|right)(?:answers?|option|choice|response)?|answers?|ans|solution|key)(?:key|letter|index|number|text)?$/;
const OPTION_HEADER = /^(?:(?:options?|choices?|answers?|alternative|opt)[a-h1-8]|[a-h]|options|choices|answers)$/;
const DISTRACTOR_HEADER = /^(?:wrong|incorrect|distractor|false)(?:answer|option|choice)?s?[a-h1-8]?$/;
const LETTER_KEY = /^(?:(?:option|choice|answer)[ _]?)?\(?([a-h])[.)]?$/i;
const NUMBER_KEY = /^(?:(?:option|choice|answer)[ _]?)?(\d)$/i;
const LETTER_REFERENCES = /^(?:[Bb]oth |[Nn]either )[A-H](?:, [A-H]){0,6} (?:and|nor|&) [A-H]\.?$/;
const MAX_QUESTION_LENGTH = 400;

interface Item {
  key: string;
  /** Empty cells are kept, so that a letter or number refers to its column. */
  options: string[];
}

/** Returns the index of the right option, or -1. */
type KeyReader = (item: Item) => number;

const readTextKey: KeyReader = ({ key, options }) =>
  options.includes(key)
    ? options.indexOf(key)
    : options.findIndex((option) => option.toLowerCase() === key.toLowerCase());
const readLetterKey: KeyReader = ({ key }) => 'abcdefgh'.indexOf(LETTER_KEY.exec(key)?.[1].toLowerCase() ?? '?');

/** One convention for the whole column, since the key "2" may be an option's text or its position. */
function selectKeyReader(items: Item[], hasOptionColumns: boolean): KeyReader {
  const getNumber = ({ key }: Item): number => Number(NUMBER_KEY.exec(key)?.[1] ?? Number.NaN);
  const readers = [readTextKey, readLetterKey];
  if (items.some((item) => getNumber(item) === 0)) readers.push(getNumber);
  // Without a 0 or a last position, the keys of a list could count from either 0 or 1.
  else if (hasOptionColumns || items.some((item) => getNumber(item) === item.options.length)) {
    readers.push((item) => getNumber(item) - 1);
  }
  const scores = readers.map((readKey) => computeShare(items, (item) => item.options[readKey(item)]));
  return readers[scores.indexOf(Math.max(...scores))];
}

/** Options are shuffled, so one that refers to the others' positions must name them. */
function removePositions(option: string, options: string[]): string {
  if (!LETTER_REFERENCES.test(option)) return option.replace(/(?<=^(?:all|none|both) of) the above/i, ' these');
  return option.replace(/\b[A-H]\b/g, (letter) => `"${options['ABCDEFGH'.indexOf(letter)] ?? letter}"`);
}

export const readQuestionSheet: EntryReader = (grid, reading) => {
  const headers = grid.sample[0].map(toHeaderKey);
  const findColumns = (pattern: RegExp): number[] =>
    [...headers.keys()].filter((index) => pattern.test(headers[index]));
  const [questionColumn] = findColumns(QUESTION_HEADER);
  const [answerColumn] = [...findColumns(/^correct|^right/), ...headers.keys()].filter((index) =>
    ANSWER_HEADER.test(headers[index]),
  );
  if (questionColumn === undefined || answerColumn === undefined) return false;
  const questions = sampleColumn(grid, questionColumn);
  if (computeDistinctRatio(questions) < 0.8 || !holdsForMost(questions, (text) => /[ ?？]/.test(text))) return false;

  const optionColumns = findColumns(OPTION_HEADER).filter((index) => index !== answerColumn);
  const distractorColumns = findColumns(DISTRACTOR_HEADER);
  const table = new EntryTable(grid, reading, [questionColumn, answerColumn, ...optionColumns, ...distractorColumns]);
  const items = new Map(
    table.rows.map((row): [typeof row, Item] => {
      const key = getCellText(row.cells[answerColumn]);
      const listCells = (columns: number[]): string[] => columns.flatMap((index) => row.cells[index]);
      return [
        row,
        { key, options: optionColumns.length > 0 ? listCells(optionColumns) : [key, ...listCells(distractorColumns)] },
      ];
    }),
  );
  const readKey =
    optionColumns.length > 0 ? selectKeyReader([...items.values()], optionColumns.length > 1) : readTextKey;
  const { builder } = reading;
  table.addRows(
    `its question is empty or over ${MAX_QUESTION_LENGTH} characters, or its answer is not one of its options`,
    (row) => {
      const item = items.get(row) as Item;
      const question = getCellText(row.cells[questionColumn]).replace(/\s+/g, ' ');
      const options = item.options.map((option) => removePositions(option, item.options));
      const answer = options[readKey(item)];
      if (!question || question.length > MAX_QUESTION_LENGTH || !answer) return false;
      const node = table.addEntry(['answer', question, answer], [answer], row);
      builder.addIds(node, builder.iri(createDerivedIri('answersQuestion')), builder.literal({ value: question }));
      for (const value of options.filter((option) => option && option !== answer)) {
        builder.addIds(node, builder.iri(createDerivedIri('wrongOption')), builder.literal({ value }));
      }
      return true;
    },
  );
  return true;
};
