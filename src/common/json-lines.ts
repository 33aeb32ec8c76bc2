import { InputError } from './errors.ts';
import { readLineBlocks, splitLines } from './lines.ts';

export interface JsonLine {
  value: unknown;
  /** The file and line, to start a message with. */
  location: string;
}

/** Streams a JSON Lines file, gzipped or not; `-` is standard input. */
export async function* readJsonLines(path: string): AsyncGenerator<JsonLine> {
  const name = path === '-' ? 'standard input' : path;
  for await (const block of readLineBlocks(name, path === '-' ? process.stdin : undefined)) {
    for (const [index, line] of splitLines(block).entries()) {
      const location = `${name}, line ${block.firstLine + index}`;
      if (line.trim()) yield { value: parseJsonLine(line, location), location };
    }
  }
}

export function parseJsonLine(line: string, location: string): unknown {
  try {
    return JSON.parse(line.trim());
  } catch (error) {
    throw new InputError(`${location}: expected JSON Lines, one whole object a line (${(error as Error).message})`);
  }
}
