import type { Parser, Quad } from 'n3';
import { MAX_LINE_BYTES } from '../../../common/index.ts';
import type { Reader } from '../reading.ts';
import { readTextBlocks } from '../source.ts';
import { PlainLines } from './plain-lines.ts';
import { createParser, createSyntaxError, isUnterminated } from './turtle.ts';

/** Reads N-Quads too. A line that is not plain goes to the full parser, which also words any error. */
export const readNTriples: Reader = async (source, { builder }) => {
  let parser: Parser | undefined;
  let isAtEnd = false;
  const parse = (text: string, line: number): Quad[] => {
    parser ??= createParser(source);
    try {
      return parser.parse(text);
    } catch (error) {
      throw createSyntaxError(source, error as Error, line, isAtEnd);
    }
  };
  for await (const block of readTextBlocks(source, MAX_LINE_BYTES)) {
    isAtEnd = isUnterminated(block.bytes.toString('latin1', block.bytes.length - 1));
    block.lineCount = new PlainLines(block.bytes, builder, (text, line) => {
      for (const quad of parse(text, block.firstLine + line)) builder.addQuad(quad);
    }).read();
  }
};
