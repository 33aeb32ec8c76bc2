// Turns the labels into token ids and targets for train.py.
// Usage: node scripts/annotator/build-examples.ts DATA_DIRECTORY WORK_DIRECTORY
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { gzipSync } from 'node:zlib';
import { FUNCTION_WORDS, singularize, toFoldedWords, toNoun } from '../../src/common/english/index.ts';
import { QUESTION_USES, Random } from '../../src/common/index.ts';
import { type Candidate, fillFrame } from '../../src/schema/annotators/embedded/candidates.ts';
import { listHeaderReadings } from '../../src/schema/annotators/embedded/header.ts';
import {
  buildColumnInput,
  buildNounInput,
  buildStatementInput,
  buildTableInput,
  type ColumnSample,
  getValueShape,
  listOwnNouns,
  renderStatement,
} from '../../src/schema/annotators/embedded/inputs.ts';
import { HEAD_CLASSES, type HeadName, UNKNOWN_NOUN } from '../../src/schema/annotators/embedded/labels.ts';
import { type Segment, tokenizeSegment } from '../../src/schema/annotators/embedded/tokenizer.ts';
import {
  isDevSource,
  type LabelledColumn,
  type LabelledSource,
  readJsonLines,
  readLabelledSources,
  readLabelledStatements,
  toColumnSample,
} from './read-labels.ts';

const VARIANT_COUNT = 3;
const NEGATIVE_FRAME_COUNT = 2;
/** The weight of a target that is inferred from a column's label, where a judged statement has 1. */
const INFERRED_WEIGHT = 0.4;
/** Frames that can both be right for one column. */
const EQUIVALENT_FRAMES = [/^(is|was)$/, /^verb/, /-count$/, /^flag-(is|was)$/, /^(in|from|based-in)$/];

/** A bare number under one of these can be ranked, but is no clear answer. */
const NEEDS_UNIT =
  /\b(length|height|width|depth|elevation|altitude|diameter|radius|distance|mass|weight|duration|runtime|time|area|volume|speed|density|temperature|pressure|period|price|cost|budget|gross|revenue|income|salary|sales|gdp|fat|protein|sodium|sugar)\b/;

const [dataDirectory, workDirectory] = process.argv.slice(2);
const random = new Random(1);
const sources = readLabelledSources(dataDirectory);
const statements = readLabelledStatements();
const examples: object[] = [];

function addExample(task: string, sourceId: string, input: Segment[], targets: object, weight = 1): void {
  examples.push({ task, is_dev: isDevSource(sourceId), segments: input.map(tokenizeSegment), weight, ...targets });
}

function getClassIndex(head: HeadName, name: string): number {
  return (HEAD_CLASSES[head] as readonly string[]).indexOf(name);
}

function normalizeWords(text: string): string {
  const words = toFoldedWords(text).filter(
    (word) => !FUNCTION_WORDS.has(word) && !/^(number|count|id|name)$/.test(word),
  );
  return words.map(singularize).sort().join(' ');
}

function matchesLabel(candidate: Candidate, { words, unit }: LabelledColumn): boolean {
  const hasUnit = Boolean(candidate.unit ?? candidate.scale);
  if (hasUnit !== Boolean(unit) || /thousand|illion/.test(unit) !== Boolean(candidate.scale)) return false;
  const isEvent = / (in|on) #Y#/.test(candidate.says) && candidate.says.includes(` ${words} `);
  return isEvent || normalizeWords(candidate.label) === normalizeWords(words);
}

/** Whether each candidate makes a good forward question, where the column's label decides it. */
function inferVerdicts(column: LabelledColumn): [Candidate, boolean][] {
  const readings = listHeaderReadings(column.header, getValueShape(column.values) === 'number');
  const fill = (frame: string): Candidate[] =>
    readings.flatMap((reading) => fillFrame(frame, reading, column.type) ?? []);
  if (column.role === 'skip' || column.words === '?')
    return fill('attribute')
      .slice(0, 1)
      .map((candidate) => [candidate, false]);
  if (!HEAD_CLASSES.frame.includes(column.frame)) return [];
  const candidates = fill(column.frame);
  const best = candidates.find((candidate) => matchesLabel(candidate, column));
  if (!best) return [];
  const isEquivalent = (frame: string): boolean =>
    [column.frame, 'attribute'].includes(frame) ||
    EQUIVALENT_FRAMES.some((pattern) => pattern.test(frame) && pattern.test(column.frame));
  const otherFrames = HEAD_CLASSES.frame
    .filter((frame) => !isEquivalent(frame))
    .flatMap((frame) => fill(frame).slice(0, 1));
  const rejected = [
    ...candidates.filter(({ says, unit, scale }) => says !== best.says || unit !== best.unit || scale !== best.scale),
    ...random.shuffle(otherFrames).slice(0, NEGATIVE_FRAME_COUNT),
  ];
  return [[best, true], ...rejected.map((candidate): [Candidate, boolean] => [candidate, false])];
}

/** In the order of `QUESTION_USES`. */
function inferUses({ role, type, words, unit, values }: LabelledColumn): number[] {
  if (type === 'quantity' && !unit && NEEDS_UNIT.test(words) && /^[\d.,-]+$/.test(values[0])) return [0, 0, 0, 0, 1];
  const [isClue, isBoolean] = [role === 'clue', type === 'boolean'];
  const isMeasure = /^(quantity|count|year|date)$/.test(type);
  return [1, isClue || isBoolean, isClue || isBoolean, isClue || isBoolean, isMeasure].map(Number);
}

const judgedStatements = new Set(statements.map(({ statement }) => statement));

function addColumnExamples(source: LabelledSource, column: LabelledColumn): void {
  const targets = {
    role: getClassIndex('role', column.role),
    columnType: getClassIndex('columnType', column.type),
    frame: getClassIndex('frame', column.frame),
  };
  const verdicts = inferVerdicts(column);
  const isJudged = (candidate: Candidate): boolean =>
    judgedStatements.has(renderStatement(candidate, toColumnSample(source, column)));
  for (let variant = 0; variant < (isDevSource(source.id) ? 1 : VARIANT_COUNT); variant++) {
    const sample: ColumnSample = toColumnSample(source, column, variant);
    if (variant && random.next() < 0.3) sample.noun = random.next() < 0.5 ? source.name : '';
    if (variant && random.next() < 0.3) sample.subject = '';
    addExample('column', source.id, buildColumnInput(sample), targets);
    for (const [candidate, isGood] of verdicts) {
      if (isJudged(candidate) || (variant && !isGood && random.next() < 0.5)) continue;
      const uses = isGood ? inferUses(column) : QUESTION_USES.map((use) => (use === 'forward' ? 0 : -1));
      const input = buildStatementInput(column.header, renderStatement(candidate, sample));
      addExample('inferred', source.id, input, { uses }, INFERRED_WEIGHT);
    }
  }
}

const nounSources = Map.groupBy(sources, ({ noun }) => noun);
const sharedNouns = [UNKNOWN_NOUN, ...nounSources.keys()].filter(
  (noun, index) =>
    !index || (noun !== UNKNOWN_NOUN && /^[a-z ]+$/.test(noun) && Number(nounSources.get(noun)?.length) > 1),
);
const nounIndexes = new Map(sharedNouns.map((noun, index) => [noun, index]));

function addTableExamples(source: LabelledSource): void {
  for (let variant = 0; variant < (isDevSource(source.id) ? 1 : 2 * VARIANT_COUNT); variant++) {
    const { subjects } = source.columns.find((column) => column.subjects.length) ?? source.columns[0];
    const isNamed = source.columns.some(({ role }) => role === 'name');
    const nameColumns = isNamed || !subjects.length ? [] : [{ header: source.nameHeader ?? 'name', values: subjects }];
    const [named, others] = [true, false].map((isName) =>
      source.columns.filter(({ role }) => (role === 'name') === isName),
    );
    const columns = [...nameColumns, ...named, ...others].map(({ header, values }) => ({
      header,
      values: [values[variant % values.length]],
    }));
    const table = {
      name: variant >= 4 ? 'data' : source.name,
      nameHeader: [...nameColumns, ...named][0]?.header,
      columns,
    };
    const ownNouns = listOwnNouns(table);
    const correct = [source.noun, toNoun(source.noun).head].filter(
      (noun) => ownNouns.includes(noun) || sharedNouns.includes(noun),
    );
    const toIndex = (noun: string): number => nounIndexes.getOrInsert(noun, nounIndexes.size);
    addExample('table', source.id, buildTableInput(table), {
      kind: getClassIndex('kind', source.kind),
      own_nouns: ownNouns.map(toIndex),
      correct_nouns: (correct.length ? correct : [UNKNOWN_NOUN]).map(toIndex),
    });
  }
}

for (const source of sources) {
  for (const column of source.columns) addColumnExamples(source, column);
  if (source.kind !== '?') addTableExamples(source);
}
for (const { sourceId, header, statement, uses } of statements)
  addExample('statement', sourceId, buildStatementInput(header, statement), { uses });

// Whole questions of an earlier release teach what reads badly.
type JudgedQuestion = {
  set: string;
  question: string;
  answers: string[];
  facts: string[][];
  shape: string;
  label: string;
};
for (const { set, question, answers, facts, shape, label } of readJsonLines<JudgedQuestion>(
  join(dataDirectory, 'questions.jsonl.gz'),
)) {
  const uses = QUESTION_USES.map((use) => (use === 'forward' ? Number(label === 'ok') : -1));
  const input = buildStatementInput(facts[0]?.[1] ?? '', `${question} ${answers[0]}`);
  if (shape === 'single') addExample('question', set, input, { uses }, INFERRED_WEIGHT);
}

const dataset = {
  head_sizes: Object.fromEntries(Object.entries(HEAD_CLASSES).map(([head, classes]) => [head, classes.length])),
  shared_nouns: sharedNouns,
  noun_segments: [...nounIndexes.keys()].map((noun) => buildNounInput(noun).map(tokenizeSegment)),
  examples,
};
writeFileSync(join(workDirectory, 'examples.json.gz'), gzipSync(JSON.stringify(dataset)));
console.log(`${examples.length} examples from ${sources.length} sources; ${sharedNouns.length} shared nouns`);
