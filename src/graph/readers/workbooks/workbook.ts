import { InputError } from '../../../common/index.ts';
import type { Reader } from '../reading.ts';
import { readWholeBytes, type Source } from '../source.ts';
import { formatExamples } from '../statistics.ts';
import { createSheet } from '../tables/records.ts';
import { createArchiveError } from '../unsupported.ts';
import { extractArchive } from './archive.ts';
import { fillMergedRanges, formatColumnLetters, type Worksheet } from './worksheet.ts';

/** The fixed part of a ZIP file's last record, and the longest comment after it. */
const MAX_END_RECORD_BYTES = 22 + 2 ** 16;

async function parseWorkbook(source: Source, zip: Buffer): Promise<Worksheet[]> {
  if (!zip.subarray(-MAX_END_RECORD_BYTES).includes('PK\x05\x06')) throw new Error('its ZIP directory is missing');
  const { entryNames, entries } = extractArchive(source.label, zip);
  if (entryNames.some((name) => /^xl\/workbook\d*\.xml$/i.test(name))) {
    return (await import('./xlsx.ts')).parseXlsx(source, entries);
  }
  const mediaType = entries.get('mimetype')?.toString() ?? '';
  if (!mediaType.includes('opendocument.spreadsheet')) throw createArchiveError(source.label, entryNames, mediaType);
  return (await import('./ods.ts')).parseOds(source, entries.get('content.xml') ?? Buffer.alloc(0));
}

/** Each of `selectors` is a sheet's name, in any letter case, or its one-based position. */
function selectWorksheets(label: string, worksheets: Worksheet[], selectors: string[]): Worksheet[] {
  const selected = selectors.map((selector) => {
    const worksheet =
      worksheets.find(({ name }) => name.trim().toLowerCase() === selector.trim().toLowerCase()) ??
      worksheets[Number(selector) - 1];
    if (worksheet) return worksheet;
    const names = formatExamples(worksheets.map(({ name }) => `"${name}"`));
    throw new InputError(`${label}: it has no sheet "${selector}". Its sheets are ${names}.`);
  });
  return selectors.length === 0 ? worksheets : worksheets.filter((worksheet) => selected.includes(worksheet));
}

function describeUncachedFormulas(label: string, { rows, uncachedFormulas }: Worksheet): string[] {
  const columns = [...uncachedFormulas].slice(0, 20).map(([column, [firstRow]]) => {
    const header = rows.find((cells, index) => index < firstRow && cells[column])?.[column];
    return formatColumnLetters(column) + (header ? ` ("${header.slice(0, 40)}")` : '');
  });
  if (columns.length === 0) return [];
  return [
    `${label}: skipped formulas that have no stored value, in column ${columns.join(', ')}. Open the file in a spreadsheet program and save it.`,
  ];
}

/** Reads .xlsx and .ods files. */
export const readWorkbook: Reader = async (source, { sheets, options, builder }) => {
  const worksheets = await parseWorkbook(source, await readWholeBytes(source)).catch((error: Error) => {
    if (error instanceof InputError) throw error;
    throw new InputError(`${source.label}: this workbook is damaged or cut off (${error.message}). Save it again.`);
  });
  for (const worksheet of selectWorksheets(source.label, worksheets, [options.sheet ?? []].flat())) {
    fillMergedRanges(source.label, worksheet);
    const sheet = createSheet(source, worksheet.name, worksheet.rows);
    builder.notes.push(...describeUncachedFormulas(sheet.label, worksheet));
    sheets.push(sheet);
  }
};
