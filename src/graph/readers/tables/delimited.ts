import { isUtf8 } from 'node:buffer';
import Papa from 'papaparse';
import { findMode, InputError } from '../../../common/index.ts';
import { MAX_TABLE_LINE_BYTES } from '../limits.ts';
import type { Reader, Reading, Sheet } from '../reading.ts';
import { createLineError, readWholeBytes, type Source } from '../source.ts';

const SAMPLE_LENGTH = 2 ** 18;
const SAMPLE_ROWS = 500;
const CHUNK_LENGTH = 2 ** 22;
/** No cell starts with this, so it turns quoting off. */
const NO_QUOTE = '\0';

/** Windows' code pages for Western European and Cyrillic scripts, Japanese, Chinese and Korean. */
const LEGACY_ENCODINGS = ['windows-1252', 'windows-1251', 'cp932', 'gb18030', 'cp949'];

/** Three bytes above ASCII in a row, which Western text hardly has and the other scripts have in most words. */
const NON_ASCII_RUN = /[\x80-\xff]{3}/g;
const NON_ASCII_BYTE = /[\x80-\xff]/g;
/** Two katakana in Shift JIS, whose second bytes may be ASCII. */
const SHIFT_JIS_KANA = /\x83[\x40-\x96]\x83/;
/** Of the bytes above ASCII, the least share in such runs for a script to be other than Latin. */
const MIN_RUN_SHARE = 0.1;

/** A statistical detector has too little evidence in a file with a few accents or a "km²", so it is not asked. */
async function detectEncoding(bytes: Buffer): Promise<string | null> {
  const sample = bytes.toString('latin1', 0, CHUNK_LENGTH);
  const [runCount, byteCount] = [NON_ASCII_RUN, NON_ASCII_BYTE].map((pattern) => sample.match(pattern)?.length ?? 0);
  if (3 * runCount < MIN_RUN_SHARE * byteCount && !SHIFT_JIS_KANA.test(sample)) return 'windows-1252';
  return (await import('jschardet')).detect(bytes, { detectEncodings: LEGACY_ENCODINGS }).encoding;
}

async function decodeText(source: Source, { options, builder }: Reading): Promise<string> {
  const bytes = await readWholeBytes(source);
  const declared = options.encoding ?? source.encoding;
  if (!declared && isUtf8(bytes)) return bytes.toString().replace(/^\ufeff/, '');
  const encoding = declared ?? (await detectEncoding(bytes));
  const { default: iconv } = await import('iconv-lite');
  if (!encoding || !iconv.encodingExists(encoding)) {
    throw new InputError(
      `${source.label}: its character set is unknown. Save it as UTF-8, or name one with --encoding.`,
    );
  }
  if (!declared) builder.notes.push(`${source.label}: read as ${encoding}. If letters look wrong, pass --encoding.`);
  return iconv.decode(bytes, encoding);
}

/** The separator that gives the most rows of one width. Papa's own guess is thrown by titles and ragged rows. */
function findSeparator(sample: string): string {
  const computeScore = (delimiter: string): number => {
    const quoteChar = delimiter === '\t' && !sample.includes('"\t"') ? NO_QUOTE : '"';
    const { data } = Papa.parse<string[]>(sample, { delimiter, quoteChar, preview: SAMPLE_ROWS });
    const widths = data.map((row) => row.length).filter((width) => width > 1);
    const width = findMode(widths) ?? 0;
    const even = widths.filter((other) => other === width).length;
    // Whole points count rows. Fractions settle ties: a tab first, then more cells, and a space only if nothing else fits.
    if (delimiter === ' ') return width <= 3 && even > data.length / 2 ? 0.1 : 0;
    return widths.length + even + (delimiter === '\t' && width > 0 ? 0.9 : width / (2 * width + 2));
  };
  const ranked = [',', '\t', ';', '|', ' '].map((delimiter) => ({ delimiter, score: computeScore(delimiter) }));
  return ranked.sort((a, b) => b.score - a.score)[0].delimiter;
}

/** Stops at a broken quote, and returns where its row starts. */
function parseRows(
  text: string,
  config: Papa.ParseConfig,
  visit: Parameters<Sheet['forEachRow']>[0],
): number | undefined {
  let row = 0;
  let rowStart = 0;
  let errorOffset: number | undefined;
  const step = ({ data, errors, meta }: Papa.ParseStepResult<string[]>, parser: Papa.Parser): void => {
    if (errors.length > 0) errorOffset ??= rowStart;
    rowStart = meta.cursor;
    if (errorOffset !== undefined || !visit(data, ++row)) parser.abort();
  };
  Papa.parse<string[]>(text, { ...config, newline: '\n', step, chunkSize: CHUNK_LENGTH } as Papa.ParseConfig);
  return errorOffset;
}

function findLineNumber(text: string, offset: number): number {
  return text.slice(0, offset).split('\n').length;
}

function checkLineLengths(source: Source, text: string): void {
  for (let offset = 0; offset + MAX_TABLE_LINE_BYTES < text.length;) {
    const next = text.lastIndexOf('\n', offset + MAX_TABLE_LINE_BYTES) + 1;
    if (next <= offset) {
      const problem = `the line is over ${MAX_TABLE_LINE_BYTES / 2 ** 20} MB long, which is the limit.`;
      throw createLineError(source, findLineNumber(text, offset), problem);
    }
    offset = next;
  }
}

/** neo4j-admin's `--quote` is not recorded in the file. */
function detectQuote(sample: string): string {
  const isNeo4jAdmin = /:(?:START_)?ID\b/.test(sample.split('\n', 1)[0]);
  const hasQuotedCell = (quote: string): boolean =>
    new RegExp(`[,;|\\t\\n]${quote}[^${quote}\\n]*${quote}(?:[,;|\\t\\n]|$)`).test(sample);
  return isNeo4jAdmin && hasQuotedCell("'") && !hasQuotedCell('"') ? "'" : '"';
}

export const readDelimited: Reader = async (source, reading) => {
  const lines = (await decodeText(source, reading)).replace(/\r\n?/g, '\n');
  checkLineLengths(source, lines);
  // Excel's way to state the separator.
  const [hint = '', stated] = /^"?sep=([,;|\t ])"?(?=\n)/.exec(lines) ?? [];
  const text = lines.slice(hint.length);
  const quote = reading.options.quote || detectQuote(text.slice(0, SAMPLE_LENGTH));
  const delimiter = stated ?? findSeparator(text.slice(0, SAMPLE_LENGTH));
  // Many programs write tabs with no quoting, and then a quotation mark is just a character.
  const isUnquoted =
    delimiter === '\t' && text.includes('"') && parseRows(text, { delimiter }, () => true) !== undefined;
  reading.sheets.push({
    label: source.label,
    source: source.name,
    names: [source.stem],
    separator: delimiter,
    hasBlankRows: /\n[,;|\t "]*\n[^\n]/.test(text),
    endsAbruptly: !text.endsWith('\n'),
    forEachRow(visit) {
      const errorOffset = parseRows(text, { delimiter, quoteChar: isUnquoted ? NO_QUOTE : quote }, visit);
      if (errorOffset === undefined) return;
      const problem = 'a quoted cell is not closed properly. Double each " inside it, or see if the file is cut off.';
      throw createLineError(source, findLineNumber(text, errorOffset), problem);
    },
  });
};
