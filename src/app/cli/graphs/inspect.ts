import { existsSync } from 'node:fs';
import { Command } from 'commander';
import { InputError } from '../../../common/index.ts';
import { protectInputs } from '../protect-inputs.ts';
import { escapeControlCharacters, printNote, writeOutput } from '../terminal.ts';
import { addProfileOptions, openProfile, type ProfileFlags } from './profile-options.ts';

interface Flags extends ProfileFlags {
  json?: boolean;
  output?: string;
  writeLexicon?: string;
  writePrompt?: string;
}

export const inspectCommand: Command = addProfileOptions(
  new Command('inspect')
    .description('show what was understood, what was skipped and why, with a sample question for each predicate')
    .argument('<graph...>', 'files or directories; - for standard input')
    .option('--json', 'write the report as JSON')
    .option('-o, --output <file>', 'where to write the report (default: standard output)')
    .option('--write-lexicon <file>', 'save the inferred lexicon as a new file, to edit and pass back with --lexicon')
    .option('--write-prompt <file>', 'save a request for any chat model; its reply is a file for --lexicon'),
).action(async (paths: string[], flags: Flags) => {
  await protectInputs([...paths, flags.lexicon], flags.output);
  await protectInputs([...paths, flags.lexicon], flags.writePrompt);
  if (flags.writeLexicon && existsSync(flags.writeLexicon)) {
    throw new InputError(`${flags.writeLexicon}: this file exists, and may hold your edits. Name a new one.`);
  }
  const {
    describeLlmPrompt,
    formatLlmPrompt,
    formatUncertainNote,
    inferredLexicon,
    inspect,
    formatLexicon,
    formatGraphReport,
  } = await import('../../../generate/inspect/index.ts');
  const profile = await openProfile(paths, flags);
  const report = inspect(profile);
  const asJson = flags.json || flags.output?.endsWith('.json');
  await writeOutput(flags.output, [
    asJson ? `${JSON.stringify(report, null, 2)}\n` : escapeControlCharacters(formatGraphReport(report)),
  ]);
  const uncertainNote = formatUncertainNote(profile, paths);
  if (flags.writePrompt) {
    await writeOutput(flags.writePrompt, [formatLlmPrompt(profile)]);
    printNote(`${flags.writePrompt} holds ${describeLlmPrompt(profile)}.`);
    printNote('Paste it into a chat, save the whole reply to a file, and pass that with --lexicon.');
  } else if (uncertainNote) printNote(uncertainNote);
  if (!flags.writeLexicon) return;
  await writeOutput(flags.writeLexicon, [formatLexicon(inferredLexicon(profile))]);
  printNote(`Edit ${flags.writeLexicon}, then pass it with --lexicon.`);
});
