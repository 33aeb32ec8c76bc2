import type { Answer, Question } from '../../common/index.ts';
import { getBooleanAnswer, isDate, isNumber } from '../../common/index.ts';
import { DEFAULT_TITLE, type Exporter, renderQuestions } from '../exporter.ts';

function toBinding({ value, datatype, language }: Answer): Record<string, string> {
  if (language) return { type: 'literal', value, 'xml:lang': language };
  return datatype ? { type: 'literal', value, datatype } : { type: 'uri', value };
}

function getAnswerType(answer?: Answer): string {
  if (!answer) return 'resource';
  if (isDate(answer)) return 'date';
  if (isNumber(answer)) return 'number';
  return answer.datatype || answer.language ? 'string' : 'resource';
}

function createRecord(question: Question): unknown {
  const { id, answers, mentions, sparql, shape } = question;
  const truth = getBooleanAnswer(question);
  // Only this shape has an ASK query. A stored true or false is selected like any other value.
  const isAsk = shape === 'yes-no';
  const bindings = answers.map((answer) => ({ answer: toBinding(answer) }));
  return {
    id,
    answertype: truth === undefined ? getAnswerType(answers[0]) : 'boolean',
    aggregation: ['count', 'comparison', 'superlative', 'aggregate', 'ordinal', 'range'].includes(shape),
    onlydbo: false,
    hybrid: false,
    question: [
      {
        language: question.lang ?? 'en',
        string: question.question,
        keywords: mentions.map(({ label }) => label).join(', '),
      },
    ],
    query: { sparql, cypher: question.cypher, sql: question.sql },
    answers: [
      isAsk ? { head: {}, results: {}, boolean: truth } : { head: { vars: ['answer'] }, results: { bindings } },
    ],
  };
}

export const exporter: Exporter = async function* (batches, { title = DEFAULT_TITLE }) {
  yield `{"dataset":${JSON.stringify({ id: title })},"questions":[`;
  yield* renderQuestions(
    batches,
    (question, index) => `${index ? ',' : ''}\n${JSON.stringify(createRecord(question))}`,
  );
  yield '\n]}\n';
};
