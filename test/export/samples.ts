import type { Question } from '../../src/common/index.ts';
import { type ExportOptions, exportQuestions, type Format, type Questions } from '../../src/export/index.ts';

export const XSD = 'http://www.w3.org/2001/XMLSchema#';

export const thing = (label: string, ...aliases: string[]) => ({
  value: `http://example.org/${encodeURIComponent(label)}`,
  label,
  ...(aliases.length > 0 && { aliases }),
});
export const literal = (value: string, type: string, label = value) => ({ value, label, datatype: XSD + type });

export function question(id: string, changes: Partial<Question> = {}): Question {
  return {
    id,
    question: `What is ${id}?`,
    answers: [thing('Oslo', 'Christiania')],
    mentions: [thing('Norway')],
    facts: [[id, 'capital', 'Oslo']],
    sources: ['world.ttl'],
    explanation: 'The capital of Norway is Oslo.',
    sparql: 'SELECT DISTINCT ?answer WHERE { <http://example.org/Norway> <http://example.org/capital> ?answer }',
    shape: 'single',
    hops: 1,
    difficulty: { level: 'easy', score: 0.2 },
    writer: 'grammar',
    version: 1,
    ...changes,
  };
}

/** One question of each kind. */
export const kinds = {
  open: question('open'),
  choice: question('choice', { choices: [thing('Bergen'), thing('Oslo'), thing('Riga')] }),
  several: question('several', { answers: [thing('Chad'), thing('Niger'), thing('Trinidad and Tobago')] }),
  severalChoice: question('severalChoice', {
    answers: [thing('Chad'), thing('Niger')],
    choices: [thing('Nigeria'), thing('Peru'), thing('Niger')],
  }),
  no: question('no', { answers: [literal('false', 'boolean', 'No')], shape: 'yes-no', sparql: 'ASK { ?s ?p ?o }' }),
  negative: question('negative', { answers: [literal('-1430.5', 'decimal', '-1,430.5')] }),
  height: question('height', { answers: [literal('8849', 'integer', '8,849 m')] }),
  count: question('count', { answers: [literal('5', 'integer')], shape: 'count' }),
  date: question('date', { answers: [literal('1789-07-14', 'date', '14 July 1789')] }),
};

export const AWKWARD_LABELS = [
  `"Quoted" and 'quoted', too; yes`,
  '{braces} = ~tilde #hash ::colons:: ####',
  '=SUM(A1:A2)',
  '@home',
  '+1 more',
  '-minus',
  '<script>document.title = "ran"</script> &amp; ]]>',
  '{{ 6 * 7 }} {% raw %} {# note #}',
  'file://notes.txt',
  'package:name',
  'two\nlines\n\n// and\ta tab',
  '#1 back\\slash \\n \\(x\\)',
  '%50% off',
  '[html]<b>bold</b> [sound:a.mp3]',
  'M*A*S*H -> sequel',
  '東京 Москва القاهرة 🙂',
];

/** The label as the question's subject, its answer and its explanation; with `wrong`, as multiple choice. */
export function about(label: string, index: number, wrong?: string): Question {
  return question(`q-${index}`, {
    question: `${label} is what?`,
    answers: [thing(label)],
    explanation: `${label} it is.`,
    ...(wrong && { choices: [thing(wrong), thing(label)] }),
  });
}

export async function exported(questions: Questions, format: Format, options?: ExportOptions) {
  const chunks = [];
  for await (const chunk of exportQuestions(questions, format, options)) chunks.push(Buffer.from(chunk));
  return Buffer.concat(chunks);
}

export const jsonLines = (records: unknown[]) => records.map((record) => `${JSON.stringify(record)}\n`).join('');
export const parseLines = (text: string | Buffer) =>
  String(text)
    .split('\n')
    .filter(Boolean)
    .map((line) => JSON.parse(line));
