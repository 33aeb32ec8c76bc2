import { toFoldedWords } from '../../common/english/index.ts';
import type { EntityRecord, HitCounter } from './types.ts';

export interface Entry {
  id: string;
  names: string[];
  /** Each name as folded words, joined by spaces. */
  phrases: string[];
  /** The same, with a space at each end, so that `includes` finds whole words. */
  description: string;
  /** Positions in the catalogue. It holds the entry's own too, which relates it to its neighbours. */
  neighbors: Set<number>;
}

export function toPhraseKey(text: string): string {
  return toFoldedWords(text).join(' ');
}

/** A graph's entities as a small encyclopedia: each is a page, made of its names and its description. */
export class Catalogue implements HitCounter {
  readonly entries: Entry[] = [];
  private readonly entriesByWord = new Map<string, number[]>();

  constructor(entities: Iterable<EntityRecord>) {
    const records = [...entities];
    const positions = new Map(records.map(({ id }, position) => [id, position]));
    for (const [position, { id, label, aliases = [], description = '' }] of records.entries()) {
      const names = [label, ...aliases];
      const phrases = [...new Set(names.map(toPhraseKey))].filter(Boolean);
      const entry = {
        id,
        names,
        phrases,
        description: ` ${toPhraseKey(description)} `,
        neighbors: new Set([position]),
      };
      this.entries.push(entry);
      for (const word of new Set(`${phrases.join(' ')}${entry.description}`.split(' '))) {
        if (word && !this.entriesByWord.has(word)) this.entriesByWord.set(word, []);
        this.entriesByWord.get(word)?.push(position);
      }
    }
    for (const [position, { neighbours: neighbors = [] }] of records.entries()) {
      for (const id of neighbors) {
        const other = positions.get(id);
        if (other === undefined) continue;
        this.entries[position].neighbors.add(other);
        this.entries[other].neighbors.add(position);
      }
    }
  }

  /** The entries that hold a phrase in a name, and those that hold it only in their description. */
  search(phrase: string): { named: Entry[]; described: Entry[] } {
    const lists = phrase.split(' ').map((word) => this.entriesByWord.get(word) ?? []);
    const rarest = lists.reduce((best, list) => (list.length < best.length ? list : best));
    const padded = ` ${phrase} `;
    const named: Entry[] = [];
    const described: Entry[] = [];
    for (const position of rarest) {
      const entry = this.entries[position];
      if (entry.phrases.some((name) => ` ${name} `.includes(padded))) named.push(entry);
      else if (entry.description.includes(padded)) described.push(entry);
    }
    return { named, described };
  }

  async count(name: string): Promise<number> {
    const { named, described } = this.search(toPhraseKey(name));
    return named.length + described.length;
  }
}
