import { holdsForMost, InputError } from '../../common/index.ts';
import { isObject, type JsonObject, parseJson, readWholeText } from './json.ts';
import { parseDataFrame } from './json-frames.ts';
import { addApocElement, isApocElement } from './property-graphs/apoc-json.ts';
import type { Reader, Reading } from './reading.ts';
import type { Source } from './source.ts';
import { createRecordSheet, createSheet } from './tables/records.ts';

/** An object with fewer text fields is one record. */
const MIN_DICTIONARY_SIZE = 10;

/** One document, or one on each line. */
function parseDocument(source: Source, text: string, { report }: Reading): unknown {
  if (!/^\s*(?:\{.*\}|\[.*\])[ \t\r]*\n\s*[{[]/.test(text)) return parseJson(source, text);
  return text.split('\n').flatMap((line, index) => {
    report();
    return line.trim() ? [parseJson(source, line, index + 1)] : [];
  });
}

/** Query results and Cytoscape wrap each record: `{"n": {...}}`. */
function unwrapRecord(record: JsonObject): JsonObject {
  const [only, ...others] = Object.values(record);
  return others.length === 0 && isObject(only) ? only : record;
}

function isDictionary(values: unknown[], part = 'terms'): boolean {
  const hasOnlyText = values.length >= MIN_DICTIONARY_SIZE && values.every((text) => typeof text === 'string');
  return (
    hasOnlyText && /gloss|term|word|def/i.test(part) && holdsForMost(values, (text) => text.split(' ', 3).length > 2)
  );
}

/** Returns whether the value held any records. */
function addValue(value: unknown, part: string | undefined, source: Source, reading: Reading): boolean {
  if (Array.isArray(value)) {
    const records = value.filter(isObject).map(unwrapRecord);
    if (records.length > 0 && records.every(isApocElement)) {
      for (const record of records) addApocElement(record, source, reading);
    } else if (records.length > 0) reading.sheets.push(createRecordSheet(source, part, records));
    else if (value.length > 0 && value.every(Array.isArray)) reading.sheets.push(createSheet(source, part, value));
    else return false;
    return true;
  }
  if (!isObject(value)) return false;
  if (isApocElement(value)) return addValue([value], part, source, reading);
  const columnRows = parseDataFrame(source.label, value);
  if (columnRows) return reading.sheets.push({ ...createSheet(source, part, columnRows), hasHeader: true }) > 0;
  // A data frame with its Table Schema.
  if (isObject(value.schema) && Array.isArray(value.data)) return addValue(value.data, part, source, reading);
  const entries = Object.entries(value);
  // A dictionary from terms to their definitions.
  if (isDictionary(Object.values(value), part)) {
    return addValue(
      entries.map(([term, definition]) => ({ term, definition })),
      part,
      source,
      reading,
    );
  }
  const records = entries.flatMap(([key, record]) => (isObject(record) ? [{ key, record }] : []));
  const fields = new Set(records.map(({ record }) => Object.keys(record)[0]));
  // Records filed under their ids or names.
  const areRecords = fields.size < records.length || records.every(({ record }) => isApocElement(record));
  if (records.length === entries.length && areRecords && !('nodes' in value)) {
    const keyed = records.map(({ key, record }) => ({
      ['name' in record || /\d/.test(key) ? 'id' : 'name']: key,
      ...record,
    }));
    return addValue(keyed, part, source, reading);
  }
  return entries.filter(([key, inner]) => addValue(inner, key, source, reading)).length > 0;
}

export const readJsonRecords: Reader = async (source, reading) => {
  if (addValue(parseDocument(source, await readWholeText(source), reading), undefined, source, reading)) return;
  throw new InputError(
    `${source.label}: no list of records was found. Pass an array of objects, or one object a line.`,
  );
};
