export { isDate, isYear } from './dates.ts';
export { createListSplitter, parseBracketedItems } from './lists.ts';
export { findDecimalMark, isNumber, parseNumber } from './numbers.ts';
export { parseEraYear } from './partial-dates.ts';
export { cleanText, getCellText, toCell } from './text.ts';
export { type ColumnType, ColumnTyper } from './typing.ts';
export { isUnit } from './units.ts';
