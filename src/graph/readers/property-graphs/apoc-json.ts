import type { StoredValue } from '../../store/index.ts';
import { isObject, type JsonObject } from '../json.ts';
import type { Element, Reading } from '../reading.ts';
import type { Source } from '../source.ts';
import { flatten } from '../tables/records.ts';
import { toCell } from '../values/index.ts';
import { parseDeclaredType } from './declared.ts';
import { resolveTimeZone } from './zoned-time.ts';

function isEdge(record: JsonObject): boolean {
  return 'start' in record && 'end' in record && (record.type === 'relationship' || isObject(record.properties));
}

/** APOC's exports, and the nodes and relationships that Neo4j Browser saves from a query. */
export function isApocElement(record: JsonObject): boolean {
  const isNode = record.type === 'node' || (Array.isArray(record.labels) && isObject(record.properties));
  return isEdge(record) || (isNode && (record.id ?? record.identity) !== undefined);
}

function getElementId(end: unknown): string {
  const id = isObject(end) ? (end.id ?? end.identity) : end;
  return typeof id === 'object' ? JSON.stringify(id) : String(id);
}

export function addApocElement(record: JsonObject, source: Source, reading: Reading): void {
  const stated = isObject(record.properties) ? record.properties : {};
  const properties: Element['properties'] = new Map();
  reading.report();
  for (const [key, value] of flatten(stated)) {
    const stored = [value].flat().filter((item): item is StoredValue => /^(string|number|boolean)$/.test(typeof item));
    if (!stored.length) continue;
    const cells = stored.map((item) => resolveTimeZone(toCell(item) as string));
    // Neo4j has no maps, so a nested value is a component of a point.
    const path = Object.hasOwn(stated, key) ? undefined : key.split('.');
    properties.set(key, {
      cell: Array.isArray(value) ? cells : cells[0],
      declared: parseDeclaredType(typeof [stated[key]].flat()[0]),
      stored: Array.isArray(value) ? stored : stored[0],
      path,
      isOpaque: [stated[key]].flat().some(isObject),
    });
  }
  const element = { properties, source: source.name };
  const isText = (value: unknown): value is string => typeof value === 'string' && value !== 'relationship';
  if (!isEdge(record)) {
    reading.nodes.push({ ...element, id: getElementId(record), labels: [record.labels].flat().filter(isText) });
    return;
  }
  // An export of relationships alone describes its nodes at their ends.
  for (const end of [record.start, record.end])
    if (isObject(end) && end.properties) addApocElement(end, source, reading);
  const type = [record.label, record.type].find(isText) ?? '';
  reading.edges.push({ ...element, from: getElementId(record.start), to: getElementId(record.end), type });
}
