import { type ParseErrorCode, printParseErrorCode, visit } from 'jsonc-parser';
import { MAX_NESTING, TOO_DEEP } from './limits.ts';
import { createLineError, readTextBlocks, readWholeBytes, type Source } from './source.ts';

export type JsonObject = Record<string, unknown>;

export function isObject(value: unknown): value is JsonObject {
  return typeof value === 'object' && value !== null && !Array.isArray(value) && !(value instanceof Date);
}

export async function readWholeText(source: Source): Promise<string> {
  async function* iterateChunks(): AsyncIterable<Buffer> {
    for await (const { bytes } of readTextBlocks(source)) yield bytes;
  }
  return (await readWholeBytes({ label: source.label, chunks: iterateChunks() })).toString();
}

/** Parses JSON, naming the line of any error. A whole number too long for a double comes back as its digits. */
export function parseJson(source: Source, text: string, firstLine = 1): unknown {
  const throwAtLine = (line: number, problem: string): never => {
    throw createLineError(source, firstLine + line, problem);
  };
  const root: unknown[] = [];
  const containers: (unknown[] | JsonObject)[] = [root];
  let key = '';
  const addValue = (value: unknown): void => {
    const parent = containers[containers.length - 1];
    if (Array.isArray(parent)) parent.push(value);
    else parent[key] = value;
  };
  const openContainer = (container: unknown[] | JsonObject, line: number): void => {
    addValue(container);
    if (containers.push(container) > MAX_NESTING + 1) throwAtLine(line, `${TOO_DEEP}.`);
  };
  const isRounded = (value: unknown, written: string): boolean =>
    !Number.isSafeInteger(value) && /^-?\d+$/.test(written);
  visit(
    text,
    {
      onObjectBegin: (_offset, _length, line) => openContainer(Object.create(null), line),
      onArrayBegin: (_offset, _length, line) => openContainer([], line),
      onObjectEnd: () => containers.pop(),
      onArrayEnd: () => containers.pop(),
      onObjectProperty: (name) => {
        key = name;
      },
      onLiteralValue: (value, offset, length) => {
        const written = typeof value === 'number' ? text.slice(offset, offset + length) : '';
        addValue(isRounded(value, written) ? written : value);
      },
      onError: (code: ParseErrorCode, _offset, _length, line) => {
        const problem = printParseErrorCode(code).replace(/\B[A-Z]/g, ' $&');
        throwAtLine(line, `the JSON is broken or cut off (${problem.toLowerCase()}).`);
      },
    },
    { allowTrailingComma: true },
  );
  return root[0];
}
