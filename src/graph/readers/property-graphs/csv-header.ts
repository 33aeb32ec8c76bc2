// The header of a property graph's CSV. neo4j-admin, Gremlin and APOC each mark the same few columns in their own way.
import type { Declared } from '../reading.ts';
import { parseDeclaredType } from './declared.ts';

const ROLE_MARKERS = {
  id: ':id ~id _id',
  labels: ':label :+label ~label _labels',
  from: ':start_id ~from _start',
  to: ':end_id ~to _end',
  type: ':type _type',
  action: ':action',
  removedLabels: ':-label',
  removedKeys: ':-property',
  ignored: ':ignore',
};
export type Role = keyof typeof ROLE_MARKERS;

export interface Field {
  /** The property that it holds, if any. */
  key: string;
  role?: Role;
  /** neo4j-admin's ids are unique only within a group. */
  group?: string;
  label?: string;
  declared?: Declared;
  isList?: boolean;
  /** The database holds its values as strings. */
  isText?: boolean;
  /** For times that state no zone. */
  timeZone?: string;
}

const ROLES = new Map(
  Object.entries(ROLE_MARKERS).flatMap(([role, markers]) => markers.split(' ').map((marker) => [marker, role as Role])),
);
const MAX_HEADER_LENGTH = 500;
const TYPED_HEADER = /^(.*?):(\w+)(?:\(([^)]*)\))?(\[\])?\s*(?:\{(.*)\})?$/;

function parseField(header: string, isTextByDefault: boolean): Field {
  const markedRole = ROLES.get(header.toLowerCase());
  if (markedRole) return { key: '', role: markedRole };
  const [, key, type, group, list, options = ''] =
    (header.length <= MAX_HEADER_LENGTH && TYPED_HEADER.exec(header)) || [];
  if (!type) return { key: header, isText: isTextByDefault };
  const getOption = (name: string): string | undefined =>
    new RegExp(`${name}: *['"]?([\\w/:+-]+)`, 'i').exec(options)?.[1];
  const role = ROLES.get(`:${type.toLowerCase()}`);
  if (role) {
    const isText = (getOption('id-type') ?? 'string').toLowerCase() === 'string';
    return { key: role === 'id' ? key : '', role, group, label: getOption('label'), isText };
  }
  const declared = parseDeclaredType(type);
  const isList = Boolean(list) || group === 'set';
  return { key, declared, isList, isText: declared === 'text', timeZone: getOption('timezone') };
}

/** neo4j-admin and Gremlin import an untyped column as strings. APOC's export omits the types that its values have. */
export function parseHeader(header: string[]): Field[] {
  const isApoc = header.includes('_labels') || header.includes('_start');
  return header.map((name) => parseField(name, !isApoc));
}

export function isExportHeader(header: string[]): boolean {
  const roles = parseHeader(header).map(({ role }) => role);
  // Any MongoDB export has an "_id".
  const isNodes = roles.includes('id') && (roles.includes('labels') || !header.includes('_id'));
  return isNodes || (roles.includes('from') && roles.includes('to'));
}
