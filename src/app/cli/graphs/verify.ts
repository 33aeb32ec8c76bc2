import { Command } from 'commander';
import { InputError, type Labelled } from '../../../common/index.ts';
import type { Verification } from '../../../generate/index.ts';
import { protectInputs } from '../protect-inputs.ts';
import { escapeControlCharacters, printNote, showProgress, writeOutput } from '../terminal.ts';
import { addSourceOptions, openSource, type SourceFlags } from './source.ts';

function formatFailure({ id, question, status, added, removed }: Verification): string {
  const formatLine = (heading: string, answers: Labelled[]): string =>
    answers.length ? `  ${heading}: ${answers.map(({ label }) => label).join('; ')}\n` : '';
  const detail =
    status === 'unchecked'
      ? '  its query could not be run\n'
      : formatLine('no longer', removed) + formatLine('now', added);
  return escapeControlCharacters(`${id}  ${question}\n${detail}`);
}

export const verifyCommand: Command = addSourceOptions(
  new Command('verify')
    .description("list a saved set's questions whose answers differ in today's graph; exit status 1 if any do")
    .argument('<questions>', 'JSON Lines, as `generate` writes them')
    .argument('<graph...>', "files or directories, or a SPARQL endpoint's URL")
    .option('-o, --output <file>', 'where to write the list, as JSON Lines (default: standard output)'),
).action(async (set: string, paths: string[], flags: SourceFlags & { output?: string }) => {
  await protectInputs([set, ...paths, flags.lexicon], flags.output);
  const [{ verify }, { readQuestions }] = await Promise.all([
    import('../../../generate/index.ts'),
    import('../../../export/index.ts'),
  ]);
  const { source, ...wording } = await openSource(paths, flags);
  const counts = { same: 0, changed: 0, unchecked: 0 };
  const isForReader = !flags.output && process.stdout.isTTY;
  async function* generateLines(): AsyncGenerator<string> {
    for await (const result of verify(source, readQuestions(set), { ...wording, onProgress: showProgress })) {
      counts[result.status]++;
      if (result.status !== 'same') yield isForReader ? formatFailure(result) : `${JSON.stringify(result)}\n`;
    }
    if (Object.values(counts).every((count) => !count)) throw new InputError(`${set}: there are no questions in it.`);
  }
  await writeOutput(flags.output, generateLines());
  const [same, changed, unchecked] = Object.values(counts).map((count) => count.toLocaleString('en'));
  printNote(
    `Still right: ${same}. Changed: ${changed}.${counts.unchecked ? ` Could not be checked: ${unchecked}.` : ''}`,
  );
  if (counts.changed + counts.unchecked) process.exitCode = 1;
});
