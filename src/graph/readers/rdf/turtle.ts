import { EventEmitter } from 'node:events';
import { createRequire } from 'node:module';
import type { Parser } from 'n3';
import type { InputError } from '../../../common/index.ts';
import type { Reader } from '../reading.ts';
import { createLineError, readTextBlocks, type Source } from '../source.ts';
import { addExpandedQuad } from './quads.ts';

const TRUNCATION_HINT = ' Is the file cut off?';

/** The parser's private methods that `createParser` overrides or calls. */
interface ParserInternals {
  _readDirCode(token: { type: string }): unknown;
  _error(message: string, token: unknown): undefined;
}

/** Takes Turtle, TriG, N-Triples and N-Quads alike, and keeps blank nodes' labels as they are. */
export function createParser({ baseIri }: Source): Parser {
  // The package's entry point would also load its store, writers and streams, which doubles a small graph's load time.
  const N3Parser: typeof Parser = createRequire(import.meta.url)('n3/lib/N3Parser.js').default;
  const parser = new N3Parser({ baseIRI: baseIri, blankNodePrefix: '' });
  // The library reads a datatype after a language tag as a graph name or a list item.
  const internals = parser as unknown as ParserInternals;
  const readAfterLanguage = internals._readDirCode.bind(parser);
  internals._readDirCode = (token) =>
    token.type.startsWith('type')
      ? internals._error('A literal has both a language tag and a datatype', token)
      : readAfterLanguage(token);
  return parser;
}

/** `isAtEnd` is true if the error lies in a last line that has no line break. */
export function createSyntaxError(source: Source, error: Error, firstLine: number, isAtEnd: boolean): InputError {
  const [, problem, line = 1] = /^(.*?)(?: on line (\d+)\.)?$/s.exec(error.message) as RegExpExecArray;
  const hint = isAtEnd || /\beof\b/.test(problem) ? TRUNCATION_HINT : '';
  return createLineError(source, firstLine + Number(line) - 1, `${problem.slice(0, 200)}.${hint}`);
}

/** Whether `text` ends inside a line and a statement. */
export function isUnterminated(text: string): boolean {
  return !/[\n.}]/.test(text.slice(-1));
}

export const readTurtle: Reader = async (source, { builder }) => {
  // The parser handles each event before `emit` returns, so its errors surface here.
  const input = new EventEmitter();
  let isAtEnd = false;
  createParser(source).parse(input as never, (error, quad) => {
    if (error) throw createSyntaxError(source, error, 1, isAtEnd);
    if (quad) addExpandedQuad(builder, source, quad);
  });
  for await (const { bytes } of readTextBlocks(source)) {
    const text = bytes.toString();
    isAtEnd = isUnterminated(text);
    input.emit('data', text);
  }
  // The lexer reports an incomplete token only now.
  isAtEnd = true;
  input.emit('end');
};
