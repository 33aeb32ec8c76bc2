import { stripVTControlCharacters } from 'node:util';
import { formatPlainNumber } from '../../store/index.ts';
import type { Cell } from '../reading.ts';

/** Evens out what programs vary unseen: spaces, control codes, line ends, wide letters, and how accents are composed. */
export function cleanText(text: string): string {
  if (!/[^ -~]/.test(text)) return text.trim();
  return stripVTControlCharacters(text)
    .replace(/[\u00a0\u202f]/g, ' ')
    .replace(/[\u200b\ufeff]|[^\P{Cc}\t\n\r]/gu, '')
    .replace(/[０-９Ａ-Ｚａ-ｚ．－]/g, (wide) => wide.normalize('NFKC'))
    .replace(/\r\n?/g, '\n')
    .normalize()
    .trim();
}

export function getCellText(cell: Cell | undefined): string {
  return Array.isArray(cell) ? cell.join('; ') : (cell ?? '');
}

/** A value from a format that has types, spelled as a text file would spell it. */
export function toCell(value: unknown): Cell {
  if (Array.isArray(value)) return value.flatMap(toCell);
  if (value instanceof Date) return Number.isNaN(value.getTime()) ? '' : value.toISOString().slice(0, -1);
  if (typeof value === 'number') return Number.isFinite(value) ? formatPlainNumber(value) : '';
  return typeof value === 'object' || value === undefined ? '' : cleanText(String(value));
}
