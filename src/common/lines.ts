import { isUtf8 } from 'node:buffer';
import { InputError } from './errors.ts';
import { MAX_WHOLE_FILE_BYTES } from './files.ts';
import { streamBytes } from './streams.ts';

const MB = 2 ** 20;
export const MAX_LINE_BYTES = 64 * MB;
const NEWLINE = 10;

/** Whole lines, as valid UTF-8 with no byte-order mark. Only the last of a file may lack its line break. */
export interface LineBlock {
  /** Overwritten once the next block is asked for. */
  bytes: Buffer;
  firstLine: number;
  /** A reader that has counted the lines may leave the number here, to spare a second count. */
  lineCount?: number;
}

export function lineError(file: string, line: number, problem: string): InputError {
  return new InputError(`${file}, line ${line}: ${problem}`);
}

function countLines(bytes: Buffer): number {
  let count = 0;
  for (let at = bytes.indexOf(NEWLINE); at >= 0; at = bytes.indexOf(NEWLINE, at + 1)) count++;
  return count;
}

/** Another encoding is refused, since reading it as UTF-8 would garble words unnoticed. */
export async function* readLineBlocks(
  file: string,
  chunks: AsyncIterable<Buffer> = streamBytes(file),
  maxLineBytes = MAX_LINE_BYTES,
): AsyncIterable<LineBlock> {
  let line = 1;
  function* validateBlock(bytes: Buffer): Iterable<LineBlock> {
    if (bytes.length === 0) return;
    if (!isUtf8(bytes)) {
      const lines = bytes.toString('latin1').split('\n');
      const bad = lines.findIndex((text) => !isUtf8(Buffer.from(text, 'latin1')));
      throw lineError(file, line + bad, 'the text is not UTF-8. Save the file as UTF-8.');
    }
    const hasMark = line === 1 && bytes.toString('utf8', 0, 3) === '\ufeff';
    const block: LineBlock = { bytes: hasMark ? bytes.subarray(3) : bytes, firstLine: line, lineCount: undefined };
    yield block;
    line += block.lineCount ?? countLines(bytes);
  }
  let pending: Buffer[] = [];
  let pendingBytes = 0;
  for await (const chunk of chunks) {
    const end = chunk.lastIndexOf(NEWLINE) + 1;
    if (end > 0) {
      // Only the line that spans two chunks is copied.
      const start = chunk.indexOf(NEWLINE) + 1;
      yield* validateBlock(Buffer.concat([...pending, chunk.subarray(0, start)]));
      yield* validateBlock(chunk.subarray(start, end));
      pending = [];
      pendingBytes = 0;
    }
    pending.push(Buffer.from(chunk.subarray(end)));
    pendingBytes += chunk.length - end;
    if (pendingBytes > maxLineBytes) {
      throw lineError(file, line, `the line is over ${maxLineBytes / MB} MB long, which is the limit.`);
    }
  }
  yield* validateBlock(Buffer.concat(pending));
}

export function splitLines(block: LineBlock): string[] {
  const lines = block.bytes.toString().split('\n');
  if (lines.at(-1) === '') lines.pop();
  block.lineCount = lines.length;
  return lines.map((line) => (line.endsWith('\r') ? line.slice(0, -1) : line));
}

/** Visits each line of a file of any size, blank ones too, counting from 1. */
export async function forEachLine(path: string, visit: (line: string, number: number) => void): Promise<void> {
  for await (const block of readLineBlocks(path)) {
    let number = block.firstLine;
    for (const line of splitLines(block)) visit(line, number++);
  }
}

/** A whole file, which must be UTF-8. */
export async function readText(path: string): Promise<string> {
  let text = '';
  for await (const { bytes } of readLineBlocks(path, streamBytes(path), MAX_WHOLE_FILE_BYTES)) {
    if (text.length + bytes.length > MAX_WHOLE_FILE_BYTES) {
      throw new InputError(
        `${path}: it holds over ${MAX_WHOLE_FILE_BYTES / MB} MB of text, which is the limit. Split it.`,
      );
    }
    text += bytes.toString();
  }
  return text;
}
