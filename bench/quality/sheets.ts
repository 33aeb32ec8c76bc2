// Writes blind judging sheets: one for each source, with the questions of every system shuffled together.
//   node bench/quality/sheets.ts SOURCES OUTPUT COUNT 'NAME=PROGRAM [OPTION...]'...
// SOURCES has a directory of files for each source. `{source}` in an option is the source's name.
// A judge reads OUTPUT/sheets/NAME.txt and writes a `NUMBER LABEL` line for each question to OUTPUT/labels/NAME.txt.
import { spawnSync } from 'node:child_process';
import { mkdirSync, readdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { hashText, type Question, Random } from '../../src/common/index.ts';

/** For each source and system, the sheet numbers and hop counts of the generated questions. */
export interface SheetKey {
  count: number;
  sources: Record<string, Record<string, { number: number; hops: number }[]>>;
}

const MAX_ITEMS = 6;
const MAX_TEXT_LENGTH = 200;

function generateQuestions(command: string, files: string[], count: string): Question[] {
  const [program, ...options] = command.split(' ');
  const args = [program, 'generate', ...files, '--count', count, '--format', 'jsonl', ...options];
  const { stdout, stderr, status } = spawnSync(process.execPath, args, { encoding: 'utf8' });
  if (status !== 0) console.error(`${files[0]}: status ${status}: ${stderr.slice(-300)}`);
  return stdout
    .split('\n')
    .filter(Boolean)
    .map((line) => JSON.parse(line));
}

function formatList(items: string[]): string {
  const shown = items.slice(0, MAX_ITEMS).map((item) => item.slice(0, MAX_TEXT_LENGTH));
  return shown.join('; ') + (items.length > MAX_ITEMS ? ` (and ${items.length - MAX_ITEMS} more)` : '');
}

function formatQuestion({ question, answers, facts }: Question): string {
  const answerText = formatList(answers.map(({ label }) => label)) || '(none: the data holds no answer)';
  return `${question}\n   Answers: ${answerText}\n   Facts: ${formatList(facts.map((fact) => fact.join(' > ')))}`;
}

const [sourceDirectory, outputDirectory, count, ...systemArgs] = process.argv.slice(2);
const systems = systemArgs.map((text) => [text.slice(0, text.indexOf('=')), text.slice(text.indexOf('=') + 1)]);
const key: SheetKey = { count: Number(count), sources: {} };
for (const name of ['sheets', 'labels']) mkdirSync(join(outputDirectory, name), { recursive: true });

for (const source of readdirSync(sourceDirectory)) {
  const files = readdirSync(join(sourceDirectory, source)).map((file) => join(sourceDirectory, source, file));
  const questions = systems.flatMap(([system, command]) =>
    generateQuestions(command.replaceAll('{source}', source), files, count).map((question) => ({ system, question })),
  );
  const shuffled = new Random(hashText(source)).shuffle(questions);
  key.sources[source] = Object.fromEntries(systems.map(([system]) => [system, []]));
  const entries = shuffled.map(({ system, question }, index) => {
    key.sources[source][system].push({ number: index + 1, hops: question.hops });
    return `${index + 1}. ${formatQuestion(question)}`;
  });
  writeFileSync(
    join(outputDirectory, 'sheets', `${source}.txt`),
    `Files: ${files.join(' ')}\n\n${entries.join('\n')}\n`,
  );
  console.error(`${source}: ${entries.length} questions`);
}
writeFileSync(join(outputDirectory, 'key.json'), JSON.stringify(key));
