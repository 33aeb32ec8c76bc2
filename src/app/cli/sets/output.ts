import { type Command, Option } from 'commander';
import { InputError } from '../../../common/index.ts';
import { FORMAT_INFO, FORMATS, type Format, formatForPath } from '../../../export/registry.ts';
import { parseList, parseNumber } from '../terminal.ts';

export interface OutputFlags {
  output?: string;
  format?: Format;
  title?: string;
}

/** Adds the options of a command that writes questions. */
export function addOutputOptions(command: Command): Command {
  return command
    .option('-o, --output <file>', 'where to write; its extension picks the format')
    .addOption(new Option('--format <format>', 'the format, whatever the extension').choices(FORMATS))
    .option('--title <text>', 'the name of the quiz, deck or category');
}

/** `--format`, or else the extension of `-o` (`fallback` if it tells none), or else a list for a terminal and JSON Lines for a pipe. */
export function chooseFormat({ output, format }: OutputFlags, fallback?: Format): Format {
  if (output && output !== '-') {
    if (/\.gz$/i.test(output))
      throw new InputError(`${output}: questions are not written compressed. Pipe them to gzip.`);
    const chosen = format ?? formatForPath(output) ?? fallback;
    if (chosen) return chosen;
    const extensions = FORMATS.map((each) => FORMAT_INFO[each].extension).join(' ');
    throw new InputError(
      `${output}: the name does not tell the format. Add --format, or end it in one of: ${extensions}`,
    );
  }
  if (!process.stdout.isTTY) return format ?? 'jsonl';
  if (format && FORMAT_INFO[format].binary) throw new InputError(`${format} is a binary format. Name a file with -o.`);
  return format ?? 'text';
}

export function parseNumbers(text: string): number[] {
  return parseList(text).map(parseNumber);
}
