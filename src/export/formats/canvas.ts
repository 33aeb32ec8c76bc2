// QTI 1.2, with the metadata by which Canvas tells question types apart.
import { hash } from 'node:crypto';
import type { Question } from '../../common/index.ts';
import { type NumericAnswer, toLetter, toSingleLine } from '../answers.ts';
import { DEFAULT_TITLE, type Exporter } from '../exporter.ts';
import { createIdentifierFactory, escapeMarkup, XML_DECLARATION } from '../markup.ts';
import { checkFormat } from '../registry.ts';
import { createTask, formatPlainNumber, type Task } from '../task.ts';
import { ZipWriter } from '../zip.ts';

interface Interaction {
  type: string;
  response: string;
  /** The response processing that sets SCORE. */
  conditions: string[];
}

/** Canvas reads a stem and its feedback as HTML, so they are escaped twice. */
function formatHtml(text: string): string {
  const html = `<p>${escapeMarkup(text).replace(/\r?\n/g, '<br/>\n')}</p>`;
  return `<material><mattext texttype="text/html">${escapeMarkup(html)}</mattext></material>`;
}

function formatText(text: string): string {
  return `<material><mattext texttype="text/plain">${escapeMarkup(text)}</mattext></material>`;
}

function formatTest(operator: string, value: string, responseId = 'response1'): string {
  return `<${operator} respident="${responseId}">${escapeMarkup(value)}</${operator}>`;
}

/** A condition worth less than 100 adds to the score, and lets the next one run. */
function formatCondition(tests: string, score = 100): string {
  const [action, continues] = score < 100 ? ['Add', 'Yes'] : ['Set', 'No'];
  return `<respcondition continue="${continues}"><conditionvar>${tests}</conditionvar><setvar action="${action}" varname="SCORE">${Number(score.toFixed(2))}</setvar></respcondition>`;
}

function formatNumericTest({ number, tolerance }: NumericAnswer): string {
  const [exact, lower, upper] = [number, number - tolerance, number + tolerance].map((value) =>
    formatPlainNumber(tolerance ? Number(value.toPrecision(15)) : value),
  );
  return `<or>${formatTest('varequal', exact)}<and>${formatTest('vargte', lower)}${formatTest('varlte', upper)}</and></or>`;
}

function formatChoiceResponse(labels: string[], cardinality = 'Single', id = 'response1', prompt = ''): string {
  const choices = labels.map(
    (label, index) => `<response_label ident="${toLetter(index)}">${formatText(label)}</response_label>`,
  );
  return `<response_lid ident="${id}" rcardinality="${cardinality}">${prompt}<render_choice>${choices.join('')}</render_choice></response_lid>`;
}

function formatTextResponse(fieldType: string): string {
  return `<response_str ident="response1" rcardinality="Single"><render_fib fibtype="${fieldType}"><response_label ident="answer1"/></render_fib></response_str>`;
}

function createInteraction(task: Task): Interaction {
  if (task.kind === 'pick') {
    const conditions = [formatCondition(formatTest('varequal', toLetter(task.correctIndex)))];
    return { type: 'multiple_choice_question', response: formatChoiceResponse(task.labels), conditions };
  }
  if (task.kind === 'multiple') {
    const tests = task.labels.map((_, index) => {
      const test = formatTest('varequal', toLetter(index));
      return task.correctIndices.includes(index) ? test : `<not>${test}</not>`;
    });
    const conditions = [formatCondition(`<and>${tests.join('')}</and>`)];
    return { type: 'multiple_answers_question', response: formatChoiceResponse(task.labels, 'Multiple'), conditions };
  }
  if (task.kind === 'match') {
    const { prompts, labels, correctIndices } = task;
    const responses = prompts.map((prompt, index) =>
      formatChoiceResponse(labels, 'Single', `response${index + 1}`, formatText(prompt)),
    );
    const conditions = correctIndices.map((labelIndex, index) =>
      formatCondition(formatTest('varequal', toLetter(labelIndex), `response${index + 1}`), 100 / prompts.length),
    );
    return { type: 'matching_question', response: responses.join(''), conditions };
  }
  if (task.numbers) {
    const conditions = task.numbers.map((number) => formatCondition(formatNumericTest(number)));
    return { type: 'numerical_question', response: formatTextResponse('Decimal'), conditions };
  }
  const conditions = task.accepted.map((text) => formatCondition(formatTest('varequal', text)));
  return { type: 'short_answer_question', response: formatTextResponse('String'), conditions };
}

function formatMetadata(fields: Record<string, string>): string {
  const elements = Object.entries(fields).map(
    ([label, entry]) =>
      `<qtimetadatafield><fieldlabel>${label}</fieldlabel><fieldentry>${entry}</fieldentry></qtimetadatafield>`,
  );
  return `<qtimetadata>${elements.join('')}</qtimetadata>`;
}

function formatItem(question: Question, identifier: string): string {
  const task = createTask(question);
  const { type, response, conditions } = createInteraction(task);
  return `<item ident="${identifier}" title="${escapeMarkup(toSingleLine(question.question).slice(0, 200))}">
  <itemmetadata>${formatMetadata({ question_type: type, points_possible: '1' })}</itemmetadata>
  <presentation>${formatHtml(task.stem)}${response}</presentation>
  <resprocessing>
    <outcomes><decvar maxvalue="100" minvalue="0" varname="SCORE" vartype="Decimal"/></outcomes>
    <respcondition continue="Yes"><conditionvar><other/></conditionvar><displayfeedback feedbacktype="Response" linkrefid="general_fb"/></respcondition>
    ${conditions.join('\n    ')}
  </resprocessing>
  <itemfeedback ident="general_fb"><flow_mat>${formatHtml(question.explanation)}</flow_mat></itemfeedback>
</item>
`;
}

export const exporter: Exporter = async function* (batches, { title = DEFAULT_TITLE }) {
  const createIdentifier = createIdentifierFactory();
  const items: string[] = [];
  for await (const batch of batches) {
    checkFormat('canvas', items.length + batch.length);
    for (const question of batch) items.push(formatItem(question, createIdentifier(question.id)));
  }
  const body = items.join('');
  const id = `quiz-${hash('sha1', title + body).slice(0, 16)}`;
  const files = {
    'imsmanifest.xml': `<manifest xmlns="http://www.imsglobal.org/xsd/imscp_v1p1" identifier="manifest-${id}">
  <metadata><schema>IMS Content</schema><schemaversion>1.1.3</schemaversion></metadata>
  <organizations/>
  <resources><resource identifier="${id}" type="imsqti_xmlv1p2" href="${id}.xml"><file href="${id}.xml"/></resource></resources>
</manifest>
`,
    [`${id}.xml`]: `<questestinterop xmlns="http://www.imsglobal.org/xsd/ims_qtiasiv1p2">
<assessment ident="${id}" title="${escapeMarkup(toSingleLine(title))}">
<section ident="root_section">
${body}</section>
</assessment>
</questestinterop>
`,
  };
  const zip = new ZipWriter();
  for (const [name, xml] of Object.entries(files)) zip.add(name, Buffer.from(XML_DECLARATION + xml));
  yield zip.finish();
};
