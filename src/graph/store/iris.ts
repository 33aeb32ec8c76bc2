import { isIPv6 } from 'node:net';
import { BASE } from './vocabulary.ts';

/** RFC 3987's `ucschar`: the characters beyond ASCII that an IRI may hold. */
const WIDE = String.raw`\u00a0-\ud7ff\uf900-\ufdcf\ufdf0-\uffef\u{10000}-\u{1fffd}\u{20000}-\u{2fffd}\u{30000}-\u{3fffd}`;
/** A scheme, a host name, and perhaps a path and a fragment, all in ASCII with nothing escaped. */
const PLAIN_IRI = /^[a-z][a-z\d+.-]*:\/\/[\w.-]+(?:\/[\w.~!$&'()*+,;=:@/?-]*)?(?:#[\w.~!$&'()*+,;=:@/?-]*)?$/i;
/** The scheme, the authority, the path with its query, and the fragment. */
const PARTS = /^([a-z][a-z\d+.-]*:)(?:\/\/([^/?#]*))?([^#]*)(?:#(.*))?$/is;
const AUTHORITY = /^(?:(.*)@)?(.*?)(:\d*)?$/s;

function createDisallowedPattern(allowed: string): RegExp {
  return new RegExp(`%(?![\\da-fA-F]{2})|[^%\\w.~!$&'()*+,;=${WIDE}${allowed}-]`, 'gu');
}

const NOT_IN_HOST = createDisallowedPattern('');
const NOT_IN_USER = createDisallowedPattern(':');
const NOT_IN_PATH = createDisallowedPattern(':@/?');
const NOT_IN_SEGMENT = new RegExp(`^\\.|[^\\w.(),${WIDE}-]`, 'gu');

function percentEncode(character: string): string {
  return Buffer.from(character).toString('hex').toUpperCase().replace(/../g, '%$&');
}

function normalizeAuthority(authority: string): string {
  const [, user, host, port = ''] = AUTHORITY.exec(authority) as RegExpExecArray;
  const isAddress = /^\[[\da-f:.]+\]$/i.test(host) && isIPv6(host.slice(1, -1));
  const userInfo = user === undefined ? '' : `${user.replace(NOT_IN_USER, percentEncode)}@`;
  return `//${userInfo}${isAddress ? host : host.replace(NOT_IN_HOST, percentEncode)}${port}`;
}

/** A fast path: true for most valid IRIs and for no invalid one. */
export function isPlainIri(text: string): boolean {
  return PLAIN_IRI.test(text);
}

/** Puts a relative IRI under the base and percent-encodes what RFC 3987 forbids, so that strict engines take it. */
export function normalizeIri(text: string): string {
  if (isPlainIri(text)) return text;
  const parts = PARTS.exec(text);
  if (!parts) return normalizeIri(BASE + text);
  const [, scheme, authority, path, fragment] = parts;
  return (
    scheme +
    (authority === undefined ? '' : normalizeAuthority(authority)) +
    path.replace(NOT_IN_PATH, percentEncode) +
    (fragment === undefined ? '' : `#${fragment.replace(NOT_IN_PATH, percentEncode)}`)
  );
}

/** `decodeURIComponent` reverses it. */
export function encodeSegment(segment: string): string {
  return segment.replace(NOT_IN_SEGMENT, percentEncode);
}

/** An IRI under the base. Different segments give different IRIs. */
export function mintIri(...segments: string[]): string {
  return BASE + segments.map(encodeSegment).join('/');
}
