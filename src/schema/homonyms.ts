import { fold } from '../common/english/index.ts';
import { type Graph, IntegerList } from '../graph/index.ts';
import type { Labels } from './labels.ts';

/** The form in which a reader would take two names for one. */
export function toNameKey(name: string): string {
  const folded = fold(name);
  return folded.replace(/^the |[\s.,!?'"’“”-]+/g, '') || folded;
}

/** "War" for "War (album)". */
export function removeQualifier(name: string): string {
  const start = name.endsWith(')') ? name.lastIndexOf(' (') : -1;
  return start > 0 ? name.slice(0, start) : name;
}

/** How many names end in a qualifier, by the key of what precedes it. */
export function countQualifiedNames(labels: Labels): Map<string, number> {
  const counts = new Map<string, number>();
  labels.forEachPossibleName((_, name) => {
    const shortName = removeQualifier(name);
    if (shortName !== name) counts.set(toNameKey(shortName), (counts.get(toNameKey(shortName)) ?? 0) + 1);
  });
  return counts;
}

const ALPHANUMERIC = Uint8Array.from({ length: 128 }, (_, code) => Number(/[a-z\d]/i.test(String.fromCharCode(code))));
const LOWER_CASE_BIT = 32;

const updateHash = (hash: number, code: number): number => (Math.imul(hash, 0x01000193) + (code | LOWER_CASE_BIT)) | 0;
const ARTICLE_HASH = [...'the'].reduce((hash, letter) => updateHash(hash, letter.charCodeAt(0)), 0);

/**
 * Equal for names with one key, and for a few others. It passes over case, punctuation and an opening "the",
 * so a name in ASCII need not be made into its key, which would take most of the time that indexing does.
 */
function hashName(name: string): number {
  const text = /[^\0-\x7f]/.test(name) ? toNameKey(name) : name;
  let hash = 0;
  for (let index = 0; index < text.length; index++) {
    const code = text.charCodeAt(index);
    if (code > 0x7f || ALPHANUMERIC[code]) hash = updateHash(hash, code);
    if (hash === ARTICLE_HASH) hash = 0;
  }
  return hash >>> 0;
}

/** Finds nodes by name or alias. It keeps hashes in typed arrays, since a graph may have more names than a Map holds. */
export class NameIndex {
  /** For each entry, a literal that may name the nodes that hold it, or else the node itself. */
  private readonly terms = new IntegerList();
  private readonly hashes = new IntegerList();
  /** Chains of entries, each numbered from 1. */
  private readonly heads: Uint32Array;
  private readonly next: Uint32Array;
  private readonly graph: Graph;
  private readonly labels: Labels;

  constructor(graph: Graph, labels: Labels) {
    this.graph = graph;
    this.labels = labels;
    labels.forEachPossibleName((term, name) => {
      this.terms.push(term);
      this.hashes.push(hashName(name));
    });
    const hashes = this.hashes.view();
    this.heads = new Uint32Array(hashes.length + 1);
    this.next = new Uint32Array(hashes.length);
    for (let entry = hashes.length; entry > 0; entry--) {
      const slot = hashes[entry - 1] % this.heads.length;
      this.next[entry - 1] = this.heads[slot];
      this.heads[slot] = entry;
    }
  }

  /** Up to `limit` nodes that go by this name, `except` aside, in the order of their ids. */
  find(name: string, limit = Infinity, except = -1): number[] {
    const hash = hashName(name);
    const isSame = (other: string): boolean => other === name || toNameKey(other) === toNameKey(name);
    const found = new Set<number>();
    for (let entry = this.heads[hash % this.heads.length]; entry > 0; entry = this.next[entry - 1]) {
      if (this.hashes.items[entry - 1] !== hash) continue;
      for (const node of this.listNamedNodes(this.terms.items[entry - 1])) {
        if (found.size >= limit) break;
        if (node !== except && this.labels.listNames(node).some(isSame)) found.add(node);
      }
      if (found.size >= limit) break;
    }
    return [...found].sort((a, b) => a - b);
  }

  private *listNamedNodes(term: number): Iterable<number> {
    if (!this.graph.terms.isLiteral(term)) yield term;
    else for (const { id } of this.labels.holdingNames) yield* this.graph.backward.getNeighbors(term, id);
  }
}
