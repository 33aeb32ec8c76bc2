import { ByteWriter, ParquetWriter, type SchemaElement } from 'hyparquet-writer';
import { getChoices, QUESTION_VERSION, type Question } from '../../common/index.ts';
import type { Exporter } from '../exporter.ts';

const ROW_GROUP_SIZE = 10_000;

/** A field's schema, flattened depth first as Parquet stores it. */
type Field = (name: string) => SchemaElement[];

const textField: Field = (name) => [{ name, type: 'BYTE_ARRAY', converted_type: 'UTF8', repetition_type: 'OPTIONAL' }];
const integerField: Field = (name) => [{ name, type: 'INT32', repetition_type: 'OPTIONAL' }];
const booleanField: Field = (name) => [{ name, type: 'BOOLEAN', repetition_type: 'OPTIONAL' }];
const doubleField: Field = (name) => [{ name, type: 'DOUBLE', repetition_type: 'OPTIONAL' }];

function createListField(element: Field): Field {
  return (name) => [
    { name, converted_type: 'LIST', repetition_type: 'OPTIONAL', num_children: 1 },
    { name: 'list', repetition_type: 'REPEATED', num_children: 1 },
    ...element('element'),
  ];
}

const COLUMNS: [name: string, field: Field, value: (question: Question) => unknown][] = [
  ['id', textField, ({ id }) => id],
  ['question', textField, ({ question }) => question],
  ['answers', createListField(textField), ({ answers }) => answers.map(({ label }) => label)],
  ['answer_values', createListField(textField), ({ answers }) => answers.map(({ value }) => value)],
  [
    'aliases',
    createListField(createListField(textField)),
    ({ answers }) => answers.map(({ aliases }) => aliases ?? []),
  ],
  ['choices', createListField(textField), (question) => getChoices(question)?.labels ?? null],
  ['correct', integerField, (question) => getChoices(question)?.correctIndex ?? null],
  ['mentions', createListField(textField), ({ mentions }) => mentions.map(({ label }) => label)],
  ['facts', createListField(createListField(textField)), ({ facts }) => facts],
  ['sources', createListField(textField), ({ sources }) => sources],
  ['explanation', textField, ({ explanation }) => explanation],
  ['sparql', textField, ({ sparql }) => sparql],
  ['cypher', textField, ({ cypher }) => cypher ?? null],
  ['shape', textField, ({ shape }) => shape],
  ['hops', integerField, ({ hops }) => hops],
  ['level', textField, ({ difficulty }) => difficulty.level],
  ['score', doubleField, ({ difficulty }) => difficulty.score],
  ['writer', textField, ({ writer }) => writer],
  ['sql', textField, ({ sql }) => sql ?? null],
  ['passages', createListField(textField), ({ passages }) => passages ?? null],
  ['answerable', booleanField, ({ answers }) => answers.length > 0],
  ['correction', textField, ({ correction }) => correction ?? null],
  ['variant_of', textField, ({ variantOf }) => variantOf ?? null],
];

export const exporter: Exporter = async function* (batches) {
  const writer = new ByteWriter();
  const parquet = new ParquetWriter({
    writer,
    schema: [{ name: 'root', num_children: COLUMNS.length }, ...COLUMNS.flatMap(([name, field]) => field(name))],
    kvMetadata: [{ key: 'querist.version', value: String(QUESTION_VERSION) }],
  });
  // The writer counts its offset in the file apart from its index in the buffer, so the buffer can be emptied.
  const drainBuffer = (): Uint8Array => {
    const bytes = writer.getBytes().slice();
    writer.index = 0;
    return bytes;
  };
  const writeGroup = async (rows: Question[]): Promise<void> => {
    const columnData = COLUMNS.map(([name, , value]) => ({ name, data: rows.map(value) }));
    await parquet.write({ columnData, rowGroupSize: rows.length });
  };
  const pending: Question[] = [];
  for await (const batch of batches) {
    if (pending.push(...batch) < ROW_GROUP_SIZE) continue;
    await writeGroup(pending.splice(0));
    yield drainBuffer();
  }
  if (pending.length) await writeGroup(pending);
  await parquet.finish();
  yield drainBuffer();
};
