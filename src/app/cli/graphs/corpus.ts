import { existsSync, mkdirSync, readdirSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { extname, join } from 'node:path';
import { Command, Option } from 'commander';
import { InputError, type Passage, toFileError, writePieces } from '../../../common/index.ts';
import { protectInputs } from '../protect-inputs.ts';
import { printNote, showProgress, writeOutput } from '../terminal.ts';
import { addProfileOptions, openProfile, type ProfileFlags } from './profile-options.ts';

interface Flags extends ProfileFlags {
  output?: string;
  format?: 'jsonl' | 'markdown';
}

const PASSAGE_FILE = /^p-[\da-f]{16}\.md$/;

function escapeMarkdown(text: string): string {
  return text.replace(/\s+/g, ' ').replace(/[\\`*_[\]<>|~]|&(?=#?\w+;)|^[#+=-]|(?<=^\d{1,9})[.)](?= )/g, '\\$&');
}

/** Passages of an earlier run that no longer exist are removed, or a retriever would index stale facts. */
function writeMarkdownFiles(directory: string, passages: Iterable<Passage>): void {
  try {
    mkdirSync(directory, { recursive: true });
    const staleFiles = new Set(readdirSync(directory).filter((name) => PASSAGE_FILE.test(name)));
    for (const { id, title, text } of passages) {
      writeFileSync(join(directory, `${id}.md`), `# ${escapeMarkdown(title)}\n\n${escapeMarkdown(text)}\n`);
      staleFiles.delete(`${id}.md`);
    }
    for (const name of staleFiles) rmSync(join(directory, name));
  } catch (error) {
    throw (error as NodeJS.ErrnoException).syscall ? toFileError(directory, error) : error;
  }
}

function isDirectoryPath(path: string): boolean {
  return existsSync(path) ? statSync(path).isDirectory() : /[\\/]$/.test(path) || extname(path) === '';
}

export const corpusCommand: Command = addProfileOptions(
  new Command('corpus')
    .description('write the data as passages for a retrieval system, one an entity')
    .argument('<graph...>', 'files or directories; - for standard input')
    .option('-o, --output <path>', 'a JSON Lines file, or a directory for Markdown files (default: standard output)')
    .addOption(new Option('--format <format>', 'the format, whatever the path').choices(['jsonl', 'markdown'])),
).action(async (paths: string[], flags: Flags) => {
  const output = flags.output === '-' ? undefined : flags.output;
  const format = flags.format ?? (output && isDirectoryPath(output) ? 'markdown' : 'jsonl');
  if (format === 'markdown' && !output)
    throw new InputError('Markdown is one file a passage. Name a directory with -o.');
  await protectInputs([...paths, flags.lexicon], output);
  const { listPassages } = await import('../../../generate/index.ts');
  const profile = await openProfile(paths, flags);
  let count = 0;
  function* trackPassages(): Generator<Passage> {
    for (const passage of listPassages(profile)) {
      yield passage;
      showProgress('Passages', ++count);
    }
    if (count === 0) throw new InputError('The data has no facts to write. `querist inspect` shows what was skipped.');
  }
  const lines = trackPassages().map((passage) => `${JSON.stringify(passage)}\n`);
  if (!output) return writeOutput(undefined, lines);
  if (format === 'markdown') writeMarkdownFiles(output, trackPassages());
  else await writePieces(output, lines);
  printNote(`${output}: ${count.toLocaleString('en')} passages`);
});
