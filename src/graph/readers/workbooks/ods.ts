// OpenDocument spreadsheets (ODF 1.3, part 3, chapter 9). A cell stores both its value and the text that it displays.
import { SaxesParser, type SaxesTagPlain } from '@rubensworks/saxes';
import { formatPlainNumber } from '../../store/index.ts';
import { checkCells, MAX_NESTING, MAX_SHEET_CELLS, TOO_DEEP } from '../limits.ts';
import type { Source } from '../source.ts';
import { parseNumber } from '../values/index.ts';
import { formatDateParts, formatSuperscript } from './display.ts';
import type { Worksheet } from './worksheet.ts';

type Attributes = Record<string, string | undefined>;

const CELL_TAGS = new Set(['table:table-cell', 'table:covered-table-cell']);
/** Comments and drawings are anchored in a cell, but are not its text. */
const ANCHORED_TAG = /^(?:office:annotation|draw:|table:shapes)/;
const WHITESPACE_TAGS = new Map([
  ['text:s', ' '],
  ['text:tab', ' '],
  ['text:line-break', '\n'],
]);
/** The memory of a row, in cells. */
const CELLS_PER_ROW = 4;

function parseCount(text: string | undefined): number {
  return Math.max(1, Number.parseInt(text ?? '', 10) || 1);
}

/** `text` is in the document's locale, so its decimal mark is the one that gives the stored value. */
function formatNumberCell(value: number, text: string): string {
  if (!Number.isFinite(value)) return text;
  if (/^0\d+$/.test(text)) return text;
  const [, prefix = '', digits = '', suffix = ''] =
    /^[-−(]?(\D{0,9}?)(\d[\d.,'’ ]{0,40}\d|\d)(\D{0,20})$/.exec(text.replace(/\s/g, ' ')) ?? [];
  const magnitude = Math.abs(value) * (suffix.includes('%') ? 100 : 1);
  for (const mark of ['.', ','] as const) {
    const shown = parseNumber(digits, mark)?.value;
    const decimalCount = digits.split(mark)[1]?.length ?? 0;
    if (shown === undefined || Math.abs(Number(shown) - magnitude) > 10 ** -decimalCount) continue;
    return `${value < 0 ? '-' : ''}${prefix.replace(/[-−(]/g, '')}${shown}${suffix.replace(')', '')}`;
  }
  return formatPlainNumber(value);
}

function formatDateCell(iso: string, text: string): string {
  if (!/^\d{4}-\d\d-\d\d/.test(iso) || Number.isNaN(Date.parse(iso))) return text;
  const [dateText, time] = text.split(/\d\d?:/, 2);
  const numbers = dateText.match(/\d+/g) ?? [];
  const partCount = text ? numbers.length + Number(/\p{L}{3}/u.test(dateText)) : 3;
  const year = partCount > 2 || numbers.some((number) => iso.slice(0, 4).endsWith(number) && number.length > 1);
  return formatDateParts(iso, { year, month: partCount > 1, day: partCount > 2, hours: time !== undefined }) ?? text;
}

function formatCell(attributes: Attributes, text: string): string {
  const type = attributes['office:value-type'];
  if (type === 'date') return formatDateCell(attributes['office:date-value'] ?? '', text);
  if (type === 'boolean') return attributes['office:boolean-value'] ?? text;
  const isNumeric = type === 'float' || type === 'percentage' || type === 'currency';
  if (isNumeric) return formatNumberCell(Number(attributes['office:value']), text);
  return text || (attributes['office:string-value'] ?? '');
}

/** Empty cells and rows are only counted until a value follows them: files repeat them up to the sheet's edge. */
class ContentHandler {
  readonly sheets: Worksheet[] = [];
  private readonly source: Source;
  private readonly openTags: SaxesTagPlain[] = [];
  private readonly superscriptStyles = new Set<string | undefined>();
  private anchoredDepth = 0;
  private cellCount = 0;
  private rowIndex = 0;
  private columnIndex = 0;
  private cells: string[] = [];
  private text = '';

  constructor(source: Source) {
    this.source = source;
  }

  openTag(tag: SaxesTagPlain): void {
    const { name, attributes } = tag;
    if (name === 'style:text-properties' && /^(?:super|[1-9])/.test(attributes['style:text-position'] ?? '')) {
      this.superscriptStyles.add(this.openTags.at(-1)?.attributes['style:name']);
    }
    if (this.openTags.push(tag) > MAX_NESTING) throw new Error(TOO_DEEP);
    if (ANCHORED_TAG.test(name)) this.anchoredDepth++;
    if (this.anchoredDepth > 0) return;
    if (name === 'table:table') {
      this.sheets.push({ name: attributes['table:name'] ?? '', rows: [], merges: [], uncachedFormulas: new Map() });
      this.rowIndex = 0;
    } else if (name === 'table:table-row') [this.cells, this.columnIndex] = [[], 0];
    else if (CELL_TAGS.has(name)) this.text = '';
    else if (name === 'text:p' && this.text) this.text += '\n';
    else this.text += WHITESPACE_TAGS.get(name) ?? '';
  }

  addText(text: string): void {
    const tag = this.openTags.at(-1);
    if (this.anchoredDepth > 0 || !tag?.name.startsWith('text:')) return;
    const style = tag.attributes['text:style-name'];
    this.text += style && this.superscriptStyles.has(style) ? formatSuperscript(text) : text;
  }

  closeTag(): void {
    const { name, attributes } = this.openTags.pop() as SaxesTagPlain;
    const sheet = this.sheets.at(-1);
    if (ANCHORED_TAG.test(name)) this.anchoredDepth--;
    if (this.anchoredDepth > 0 || !sheet) return;
    if (CELL_TAGS.has(name)) this.addCells(sheet, attributes);
    else if (name === 'table:table-row') this.addRows(sheet, parseCount(attributes['table:number-rows-repeated']));
  }

  private allocateCells(count: number): void {
    this.cellCount += count;
    checkCells(this.source.label, this.cellCount, MAX_SHEET_CELLS);
  }

  private addCells({ merges, uncachedFormulas }: Worksheet, attributes: Attributes): void {
    const { cells, rowIndex: startRow, columnIndex: startCol } = this;
    const value = formatCell(attributes, this.text);
    this.columnIndex += parseCount(attributes['table:number-columns-repeated']);
    if (attributes['table:formula'] && !attributes['office:value-type'] && !value) {
      uncachedFormulas.getOrInsert(startCol, []).push(startRow + 1);
    }
    if (!value) return;
    const endRow = startRow + parseCount(attributes['table:number-rows-spanned']) - 1;
    const endCol = startCol + parseCount(attributes['table:number-columns-spanned']) - 1;
    if (endRow > startRow || endCol > startCol) merges.push({ startRow, startCol, endRow, endCol });
    this.allocateCells(Math.max(0, this.columnIndex - cells.length));
    while (cells.length < this.columnIndex) cells.push(cells.length < startCol ? '' : value);
  }

  private addRows({ rows }: Worksheet, count: number): void {
    const startRow = this.rowIndex;
    this.rowIndex += count;
    if (this.cells.length === 0) return;
    this.allocateCells(Math.max(0, this.rowIndex - rows.length) * CELLS_PER_ROW + (count - 1) * this.cells.length);
    while (rows.length < this.rowIndex) rows.push(rows.length < startRow ? [] : [...this.cells]);
  }

  /** Gives every row of a sheet the same length. */
  padRows(): void {
    for (const { rows } of this.sheets) {
      const width = rows.reduce((maximum, cells) => Math.max(maximum, cells.length), 0);
      for (const cells of rows) {
        this.allocateCells(width - cells.length);
        while (cells.length < width) cells.push('');
      }
    }
  }
}

/** `content` is the entry `content.xml`. */
export function parseOds(source: Source, content: Buffer): Worksheet[] {
  const handler = new ContentHandler(source);
  const parser = new SaxesParser();
  parser.on('opentag', (tag) => handler.openTag(tag));
  parser.on('text', (text) => handler.addText(text));
  parser.on('closetag', () => handler.closeTag());
  parser.write(content.toString()).close();
  handler.padRows();
  return handler.sheets;
}
