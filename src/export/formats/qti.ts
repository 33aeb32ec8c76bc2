import { hash } from 'node:crypto';
import type { Question } from '../../common/index.ts';
import { toLetter, toSingleLine } from '../answers.ts';
import { DEFAULT_TITLE, type Exporter } from '../exporter.ts';
import { createIdentifierFactory, escapeMarkup, XML_DECLARATION } from '../markup.ts';
import { checkFormat } from '../registry.ts';
import { createTask, type Task } from '../task.ts';
import { ZipWriter } from '../zip.ts';

const NAMESPACE = 'xmlns="http://www.imsglobal.org/xsd/imsqti_v2p1"';
const TEMPLATES = 'http://www.imsglobal.org/question/qti_v2p1/rptemplates';

interface Interaction {
  baseType: string;
  isMultiple?: boolean;
  key: string;
  body: string;
  template: string;
}

function formatText(text: string): string {
  return escapeMarkup(text).replace(/\r?\n/g, '<br/>\n');
}

function formatCorrectResponse(...values: string[]): string {
  return `<correctResponse>${values.map((value) => `<value>${escapeMarkup(value)}</value>`).join('')}</correctResponse>`;
}

function formatMatchSet(texts: string[], getIdentifier: (index: number) => string): string {
  const choices = texts.map(
    (text, index) =>
      `<simpleAssociableChoice identifier="${getIdentifier(index)}" matchMax="1">${formatText(text)}</simpleAssociableChoice>`,
  );
  return `<simpleMatchSet>${choices.join('')}</simpleMatchSet>`;
}

function createInteraction(task: Task): Interaction {
  const stem = formatText(task.stem);
  if (task.kind === 'match') {
    const sets = formatMatchSet(task.prompts, (index) => `P${index}`) + formatMatchSet(task.labels, toLetter);
    return {
      baseType: 'directedPair',
      isMultiple: true,
      key: formatCorrectResponse(
        ...task.correctIndices.map((labelIndex, index) => `P${index} ${toLetter(labelIndex)}`),
      ),
      body: `<matchInteraction responseIdentifier="RESPONSE" shuffle="false" maxAssociations="${task.prompts.length}"><prompt>${stem}</prompt>${sets}</matchInteraction>`,
      template: 'match_correct',
    };
  }
  if (task.kind !== 'typed') {
    const isMultiple = task.kind === 'multiple';
    const choices = task.labels.map(
      (label, index) => `<simpleChoice identifier="${toLetter(index)}">${formatText(label)}</simpleChoice>`,
    );
    return {
      baseType: 'identifier',
      isMultiple,
      key: formatCorrectResponse(...(isMultiple ? task.correctIndices : [task.correctIndex]).map(toLetter)),
      body: `<choiceInteraction responseIdentifier="RESPONSE" shuffle="false" maxChoices="${isMultiple ? 0 : 1}"><prompt>${stem}</prompt>${choices.join('')}</choiceInteraction>`,
      template: 'match_correct',
    };
  }
  const entries = task.accepted.map(
    (text) => `<mapEntry mapKey="${escapeMarkup(text)}" mappedValue="1" caseSensitive="false"/>`,
  );
  return {
    baseType: 'string',
    key: `${formatCorrectResponse(task.accepted[0] ?? '')}<mapping defaultValue="0" upperBound="1">${entries.join('')}</mapping>`,
    body: `<p>${stem}</p><p><textEntryInteraction responseIdentifier="RESPONSE" expectedLength="30"/></p>`,
    template: 'map_response',
  };
}

/** The feedback hides only for an outcome that is never set, so the explanation always follows an attempt. */
function formatItem(question: Question, identifier: string): string {
  const { baseType, isMultiple, key, body, template } = createInteraction(createTask(question));
  const names = `identifier="${identifier}" title="${escapeMarkup(toSingleLine(question.question))}" label="${escapeMarkup(question.id)}"`;
  return `<assessmentItem ${NAMESPACE} ${names} adaptive="false" timeDependent="false">
  <responseDeclaration identifier="RESPONSE" cardinality="${isMultiple ? 'multiple' : 'single'}" baseType="${baseType}">${key}</responseDeclaration>
  <outcomeDeclaration identifier="SCORE" cardinality="single" baseType="float"/>
  <outcomeDeclaration identifier="FEEDBACK" cardinality="single" baseType="identifier"/>
  <itemBody>${body}</itemBody>
  <responseProcessing template="${TEMPLATES}/${template}"/>
  <modalFeedback outcomeIdentifier="FEEDBACK" identifier="never" showHide="hide">${formatText(question.explanation)}</modalFeedback>
</assessmentItem>
`;
}

function formatTest(id: string, items: string[], title: string): string {
  const titled = `title="${escapeMarkup(toSingleLine(title))}"`;
  return `<assessmentTest ${NAMESPACE} identifier="${id}" ${titled}>
  <testPart identifier="part" navigationMode="nonlinear" submissionMode="simultaneous">
    <assessmentSection identifier="section" ${titled} visible="false">
${items.map((name) => `      <assessmentItemRef identifier="${name}" href="${name}.xml"/>\n`).join('')}    </assessmentSection>
  </testPart>
</assessmentTest>
`;
}

function formatManifest(id: string, items: string[]): string {
  const formatResource = (name: string, type: string, extra = ''): string =>
    `    <resource identifier="${type === 'test' ? id : name}" type="imsqti_${type}_xmlv2p1" href="${name}.xml"><file href="${name}.xml"/>${extra}</resource>\n`;
  const dependencies = items.map((name) => `<dependency identifierref="${name}"/>`).join('');
  return `<manifest xmlns="http://www.imsglobal.org/xsd/imscp_v1p1" identifier="manifest-${id}">
  <metadata><schema>QTIv2.1 Package</schema><schemaversion>1.0.0</schemaversion></metadata>
  <organizations/>
  <resources>
${formatResource('test', 'test', dependencies)}${items.map((name) => formatResource(name, 'item')).join('')}  </resources>
</manifest>
`;
}

export const exporter: Exporter = async function* (batches, { title = DEFAULT_TITLE }) {
  const zip = new ZipWriter();
  const add = (name: string, xml: string): void => zip.add(`${name}.xml`, Buffer.from(XML_DECLARATION + xml));
  const createIdentifier = createIdentifierFactory();
  const items: string[] = [];
  for await (const batch of batches) {
    checkFormat('qti', items.length + batch.length);
    for (const question of batch) {
      const name = createIdentifier(question.id);
      items.push(name);
      add(name, formatItem(question, name));
    }
    yield zip.take();
  }
  const id = `test-${hash('sha1', [title, ...items].join()).slice(0, 16)}`;
  add('test', formatTest(id, items, title));
  add('imsmanifest', formatManifest(id, items));
  yield zip.finish();
};
