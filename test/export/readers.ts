// Reads each format back with a parser that its exporter does not use.
import { DOMParser, type Element, onWarningStopParsing } from '@xmldom/xmldom';
import { parse as parseCsv } from 'csv-parse/sync';
import { strFromU8, unzipSync } from 'fflate';
import { parse as parseGift } from 'gift-pegjs';
import { parquetReadObjects } from 'hyparquet';
import nunjucks from 'nunjucks';
import { readSheet } from 'read-excel-file/node';
import type { Format } from '../../src/export/index.ts';
import { parseLines } from './samples.ts';

/** What a consumer ends up with. `options` is absent where the format does not list them apart. */
export interface Card {
  stem: string;
  right: string[];
  options?: string[];
}

export const all = (parent: Element, name: string) => [...parent.getElementsByTagName(name)];
export const textOf = (element: Element) => element.textContent ?? '';

export function parseMarkup(text: string, type = 'text/xml') {
  return new DOMParser({ onError: onWarningStopParsing }).parseFromString(text, type).documentElement as Element;
}

export const unzipText = (file: Buffer) =>
  Object.fromEntries(Object.entries(unzipSync(file)).map(([name, bytes]) => [name, strFromU8(bytes)]));

export async function sheetRows(file: Buffer) {
  const [headings, ...rows] = await readSheet(file);
  return rows.map((row) => Object.fromEntries(row.map((cell, index) => [headings[index], cell])));
}

export const csvRows = (file: Buffer) => parseCsv<Record<string, string>>(file, { columns: true });
export const parquetRows = (file: Buffer) => parquetReadObjects({ file: new Uint8Array(file).buffer });
export const giftQuestions = (file: Buffer) => JSON.parse(JSON.stringify(parseGift(String(file))));

const unguarded = (cell: string) => cell.replace(/^'(?='*\s*[-=+@])/, '');
const unwild = (pattern: string) => pattern.replace(/(?<!\\)\*/g, '').replaceAll('\\*', '*');

/** A prompt's first lines, then "A. ..." and "B. ...", and a reply such as "B. ...". */
function lettered(prompt: string, reply: string): Card {
  const [stem, ...options] = prompt.split(/\n[A-J]\. /);
  return { stem, options, right: [options.length ? reply.slice(3) : reply] };
}

function ankiField(html: string) {
  const field = parseMarkup(`<div>${html.replaceAll('<br>', '\n')}</div>`);
  for (const explanation of all(field, 'small')) field.removeChild(explanation);
  return textOf(field).trim();
}

/** promptfoo runs a variable through Nunjucks, in some versions twice. */
function promptfooVariable(value: string) {
  const templates = new nunjucks.Environment(null, { autoescape: false });
  return templates.renderString(templates.renderString(value, {}), {}).replaceAll('\u2060', '');
}

export const readers: Record<Format, (file: Buffer) => Card[] | Promise<Card[]>> = {
  jsonl: (file) =>
    parseLines(file).map((row) => ({
      stem: row.question,
      right: [row.answers[0].label],
      options: row.choices?.map(({ label }) => label),
    })),
  csv: (file) =>
    csvRows(file).map((row) => ({
      stem: unguarded(row.question),
      right: [unguarded(row.answers).replaceAll('\\|', '|')],
      options: row.choices
        ? unguarded(row.choices)
            .split(' | ')
            .map((label) => label.replaceAll('\\|', '|'))
        : [],
    })),
  xlsx: async (file) =>
    (await sheetRows(file)).map((row) => ({
      stem: row.question,
      right: [row.answers],
      options: [row['choice A'], row['choice B']].filter(Boolean),
    })),
  parquet: async (file) =>
    (await parquetRows(file)).map((row) => ({ stem: row.question, right: row.answers, options: row.choices ?? [] })),
  text: (file) =>
    String(file)
      .split('\n\n')
      .filter(Boolean)
      .map((entry) => {
        const [prompt, reply] = entry
          .replace(/^\d+\. | \(easy, 1 hop\)\n?$/g, '')
          .replace(/\n +/g, '\n')
          .split('\nAnswer: ');
        return lettered(prompt, reply);
      }),
  html: (file) => {
    const page = parseMarkup(String(file), 'text/html');
    const key = all(page, 'strong');
    const items = all(page, 'li').filter((item) => (item.parentNode as Element).getAttribute('class') === 'questions');
    return items.map((item, index) => ({
      stem: textOf(all(item, 'p')[0]),
      options: all(item, 'li').map(textOf),
      right: all(key[index], 'bdi').map(textOf),
    }));
  },
  moodle: (file) =>
    all(parseMarkup(String(file)), 'question')
      .filter((item) => item.getAttribute('type') !== 'category')
      .map((item) => {
        const isPick = item.getAttribute('type') === 'multichoice';
        const right = all(item, 'answer')
          .filter((answer) => answer.getAttribute('fraction') === '100')
          .map(textOf);
        return {
          stem: textOf(all(item, 'questiontext')[0]),
          right: isPick ? right : right.map(unwild),
          options: isPick ? all(item, 'answer').map(textOf) : [],
        };
      }),
  gift: (file) =>
    giftQuestions(file).map(({ type, stem, choices }) => {
      const right = choices.filter(({ isCorrect }) => isCorrect).map(({ text }) => text.text);
      return {
        stem: stem.text,
        right: type === 'MC' ? right : right.map(unwild),
        options: type === 'MC' ? choices.map(({ text }) => text.text) : [],
      };
    }),
  qti: (file) => {
    const files = unzipText(file);
    return all(parseMarkup(files['test.xml']), 'assessmentItemRef').map((reference) => {
      const item = parseMarkup(files[reference.getAttribute('href') as string]);
      const choices = all(item, 'simpleChoice');
      const [key] = all(item, 'value').map(textOf);
      const picked = choices.filter((choice) => choice.getAttribute('identifier') === key).map(textOf);
      const typed = all(item, 'mapEntry').map((entry) => entry.getAttribute('mapKey') as string);
      return {
        stem: textOf(all(item, 'prompt')[0] ?? all(item, 'p')[0]),
        options: choices.map(textOf),
        right: [...picked, ...typed],
      };
    });
  },
  canvas: (file) => {
    const [, quiz] = Object.values(unzipText(file));
    return all(parseMarkup(quiz), 'item').map((item) => {
      const [stem, ...options] = all(all(item, 'presentation')[0], 'mattext').map(textOf);
      const keys = all(item, 'varequal').map(textOf);
      const right = options.length ? keys.map((key) => options[key.charCodeAt(0) - 65]) : keys;
      return { stem: textOf(parseMarkup(stem)), options, right };
    });
  },
  kahoot: async (file) =>
    (await readSheet(file, { trim: false })).slice(8).map(([, stem, ...cells]) => {
      const options = cells.slice(0, 4).filter(Boolean).map(String);
      return { stem: String(stem), options, right: [options[Number(cells[5]) - 1]] };
    }),
  docx: (file) => {
    const document = parseMarkup(unzipText(file)['word/document.xml'].replaceAll('<w:br/>', '\n'));
    const numbered = all(document, 'w:p').filter((paragraph) => all(paragraph, 'w:numId').length);
    const [paper = [], key] = Map.groupBy(numbered, (paragraph) =>
      all(paragraph, 'w:numId')[0].getAttribute('w:val'),
    ).values();
    const cards: Required<Card>[] = [];
    for (const paragraph of paper) {
      if (all(paragraph, 'w:ilvl')[0].getAttribute('w:val') === '1') cards.at(-1)?.options.push(textOf(paragraph));
      else cards.push({ stem: textOf(paragraph), options: [], right: [] });
    }
    return cards.map((card, index) => {
      const answer = all(key[index], 'w:r')
        .filter((run) => all(run, 'w:b').length)
        .map(textOf)
        .join('');
      return { ...card, right: [card.options.length ? card.options[answer.charCodeAt(0) - 65] : answer] };
    });
  },
  anki: (file) =>
    parseCsv(file, { delimiter: '\t', comment: '#', comment_no_infix: true }).map(([front, back]) =>
      lettered(ankiField(front), ankiField(back)),
    ),
  qald: (file) =>
    JSON.parse(String(file)).questions.map(({ question, answers }) => ({
      stem: question[0].string,
      right: answers[0].results.bindings.map(({ answer }) =>
        decodeURIComponent(answer.value.replace('http://example.org/', '')),
      ),
    })),
  ragas: (file) => parseLines(file).map((row) => ({ stem: row.user_input, right: [row.reference] })),
  promptfoo: (file) =>
    parseLines(file).map(({ vars }) =>
      lettered(promptfooVariable(vars.question).replace(/\nReply with .*$/, ''), promptfooVariable(vars.reference)),
    ),
  deepeval: (file) => parseLines(file).map((row) => lettered(row.input, row.expected_output)),
  inspect: (file) =>
    parseLines(file).map(({ input, target, choices }) => ({
      stem: input,
      right: [choices ? choices[target.charCodeAt(0) - 65] : [target].flat()[0]],
      options: choices,
    })),
  chat: (file) => parseLines(file).map(({ messages }) => lettered(messages[0].content, messages[1].content)),
};
