import type { Noun } from '../../common/english/index.ts';
import type { ValueKind } from '../annotator.ts';

export type { ValueKind };

/** What the graph shows of a predicate, beyond its label. */
export interface Usage {
  values: ValueKind;
  /** The type that its subjects share, and the one that its objects share. */
  subjectType?: Noun;
  objectType?: Noun;
  multiValued?: boolean;
  /** Several subjects have the same object, as cities have their country. */
  sharesObjects?: boolean;
  /** Its values are short and in capitals, as `US-GA` is. */
  areCodes?: boolean;
}

/** What is known of a label's meaning, from the built-in lexicon or the general rules. */
export interface Entry {
  says: string[];
  /** What each end surely is. */
  subject?: string;
  object?: string;
  /** What the object is to the subject, such as `capital`: a weaker hint at what it is. */
  role?: string;
  symmetric?: boolean;
  /** The plain and superlative adjectives for much and little: `long longest short shortest`. */
  scale?: string;
  /** The number is a name, such as a shirt number: never grouped, ranked or compared. */
  nominal?: boolean;
}
