/** A text span that names an entity. */
export interface Link {
  /** UTF-16 offsets; `end` is exclusive. */
  start: number;
  end: number;
  /** In the linker's own terms: an id, an IRI or a page's title. */
  entity: string;
  /** From 0 to 1. Two linkers' scales need not agree. */
  confidence: number;
}

export interface EntityLinker {
  /** The mentions in `text`, from left to right. */
  link(text: string): Promise<Link[]>;
}

export interface HitCounter {
  /** How many documents hold `name` as a phrase, in any letter case. */
  count(name: string): Promise<number>;
}

/** What the offline linker and counter know of one entity. */
export interface EntityRecord {
  id: string;
  label: string;
  aliases?: string[];
  description?: string;
  /** The ids of the entities that share a fact with it. */
  neighbours?: Iterable<string>;
}

/** A question and the names of its subgraph's entities. */
export interface RatingItem {
  question: string;
  entityNames: string[];
}
